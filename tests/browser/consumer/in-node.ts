import { openAsBlob } from "node:fs";
import { summarise } from "./analysis.js";

console.log(JSON.stringify(await summarise(await openAsBlob("visits.csv"))));
