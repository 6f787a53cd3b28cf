// In the library's build, this replaces write-excel-file's own step, which starts a browser's Worker and so fails in Node.
import { type Zippable, zipSync } from "fflate";

export default async (files: Zippable): Promise<ArrayBufferLike> => zipSync(files).buffer;
