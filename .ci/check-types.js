// Runs `tsc --checkJs` as tsconfig.json sets it up, on all but the older, untyped scripts.
// The command itself cannot leave out a file that a checked one imports.

import { readFileSync } from "node:fs";
import { relative } from "node:path";

import ts from "typescript";

const unchecked = new Set(readFileSync(".ci/unchecked-scripts", "utf8").split("\n"));
const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const checked = fileNames.filter((name) => !unchecked.has(relative(".", name)));
const program = ts.createProgram(checked, options);
const faults = [
  ...errors,
  ...checked.flatMap((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name))),
];
process.stdout.write(ts.formatDiagnostics(faults, ts.createCompilerHost(options)));
process.exitCode = faults.length ? 1 : 0;
