// Runs the C++ tests natively under AddressSanitizer and UBSan. Arguments go to GoogleTest.
import { join } from "node:path";
import { build, runTool } from "./toolchain.ts";

runTool(join(build("native"), "core_tests"), ["--gtest_brief=1", ...process.argv.slice(2)]);
