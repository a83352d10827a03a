// Runs the cases in interleaved rounds, and prints a table of medians and ratios.

import { writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { BASELINE, cases, DATABASES, PEER } from "./cases.mjs";
import { chart } from "./chart.mjs";
import { Lab } from "./lab.mjs";

const NEW = "New submissions, a second";
const AT_ONE = "At one connection, a second";
const REPLAYS = "Replays, a second";
const MILLION = "With a million stored, a second";

/** For a row and a column, the cell that it is compared with. */
const YARDSTICKS = {
  [NEW]: () => [NEW, BASELINE],
  [AT_ONE]: () => [AT_ONE, BASELINE],
  [REPLAYS]: () => [NEW, BASELINE],
  [MILLION]: (column) => [NEW, column],
  "With a million stored, p99 in ms": (column) => ["New submissions, p99 in ms", column],
  "A hosted page, a second": (column) => ["/healthz, a second", column],
};

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "3" },
    seconds: { type: "string", default: "10" },
    scale: { type: "string", default: "1" },
    chart: { type: "string" },
    program: { type: "string", default: "target/release/onceform" },
  },
});
const chosen = positionals.length > 0 ? positionals : Object.keys(cases);
if (!chosen.every((name) => Object.hasOwn(cases, name)))
  throw new Error(`the cases are ${Object.keys(cases).join(", ")}`);

const figures = {};
const format = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function note(row, column, value) {
  ((figures[row] ??= {})[column] ??= []).push(value);
  console.error(`  ${column}: ${row}: ${format(value)}`);
}

function median(row, column) {
  const values = figures[row]?.[column]?.toSorted((a, b) => a - b);
  return values && (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
}

function cell(row, column) {
  const value = median(row, column);
  if (value === undefined) return "";
  const yardstick = column !== BASELINE && YARDSTICKS[row] && median(...YARDSTICKS[row](column));
  return yardstick ? `${format(value)} (${(value / yardstick).toFixed(2)}×)` : format(value);
}

const lab = new Lab(options.program);
process.on("exit", () => lab.close()).on("SIGINT", () => process.exit(130));
for (let round = 1; round <= Number(options.rounds); round++) {
  console.error(`Round ${round} of ${options.rounds}`);
  for (const name of chosen) await cases[name](lab, Number(options.seconds), note, Number(options.scale));
}

const columns = [BASELINE, PEER, ...DATABASES];
console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB; medians of ${options.rounds} rounds\n`,
);
console.log(`| | ${columns.join(" | ")} |\n|---|${"--:|".repeat(columns.length)}`);
for (const row of Object.keys(figures))
  console.log(`| ${row} | ${columns.map((column) => cell(row, column)).join(" | ")} |`);

if (options.chart) {
  const bars = [
    ["Fastify and PostgreSQL", NEW, BASELINE],
    ["PocketBase, not synced", NEW, PEER],
    ...DATABASES.map((column) => [`onceform on ${column}`, NEW, column]),
    ...DATABASES.map((column) => [`${column}, a million stored`, MILLION, column]),
    ...DATABASES.map((column) => [`${column}, replays`, REPLAYS, column]),
  ].map(([label, row, column]) => ({ label, value: median(row, column), isOurs: DATABASES.includes(column) }));
  writeFileSync(
    options.chart,
    chart(
      "Receipts a second at 64 connections",
      bars.filter((bar) => bar.value),
      format,
    ),
  );
}
