// Reads one file of boundaries, off the page's thread.
import { readBoundaries } from "../../maps/read.ts";
import { serveReading } from "../reading.ts";

serveReading(readBoundaries);
