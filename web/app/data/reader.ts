import type { Table } from "../../../wasm/study/table.ts";
import { readWith } from "../reading.ts";
import type { TaskOptions } from "../task.ts";
import type { Request } from "./reader.worker.ts";
import ReaderWorker from "./reader.worker.ts?worker&inline";

export const readInWorker = (request: Request, task: Partial<TaskOptions>) =>
  readWith<Table>(ReaderWorker, request, task);
