// Go programs, built once and run on free loopback ports.

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const root = fileURLToPath(new URL('../../../../../', import.meta.url));
/** A folder that lasts as long as the process. */
export const scratch = mkdtempSync(join(tmpdir(), 'tinyfps-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/**
 * Kept between runs, since Go links a program again only if it has changed. Each half of the tests
 * has its own, so that neither runs a file that the other is writing.
 */
const BINARIES = join(root, 'transport/web/.hosts', process.env.HALF ?? '');
const builds = new Map();
const children = [];
process.on('exit', () => children.forEach((child) => child.kill('SIGKILL')));

/** Builds a folder of any of the repository's modules, and gives the binary's path. */
export function build(program, folder = program, ...more) {
  if (!builds.has(program)) {
    const binary = join(BINARIES, program.replace(/\W/g, '-'));
    const flags = ['-buildvcs=false', '-ldflags=-s -w', '-o', binary, ...more];
    const done = promisify(execFile)('go', ['build', ...flags], { cwd: join(root, folder) });
    builds.set(
      program,
      done.then(() => binary),
    );
  }
  return builds.get(program);
}

/** Builds a program with a line added to one of its files, and gives a name for start. */
export async function buildEdited(program, file, line) {
  const [source, edited, overlay] = [
    join(root, program, file),
    join(scratch, 'edited'),
    join(scratch, 'overlay.json'),
  ];
  writeFileSync(edited, `${readFileSync(source, 'utf8')}${line}\n`);
  writeFileSync(overlay, JSON.stringify({ Replace: { [source]: edited } }));
  await build(`${program} edited`, program, '-overlay', overlay);
  return `${program} edited`;
}

/**
 * Runs a Go program, such as "examples/standalone", until it prints a URL. It gets PORT=0 and a
 * state folder of its own; pass "-addr", "127.0.0.1:0" if it takes that. Returns the url, all it has
 * printed, and stop(signal).
 */
export async function start(t, program, ...args) {
  const child = spawn(await build(program), args, {
    cwd: root,
    env: { ...process.env, PORT: '0', STATE_DIRECTORY: mkdtempSync(join(scratch, 'state-')) },
  });
  children.push(child);
  const exited = once(child, 'close');
  let output = '';
  const stop = (signal = 'SIGKILL') => {
    child.kill(signal);
    return exited;
  };
  t.after(() => stop());
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        output += data;
        const found = output.match(/(https?:\/\/[^\s"]+)[\s"]/);
        if (found) resolve(found[1]);
      });
    }
    exited.then(() => reject(new Error(`${program} exited: ${output}`)), reject);
  });
  return { url, stop, output: () => output };
}

/** @type {Promise<unknown> | undefined} */
let generating;

/**
 * Generates the module of testdata/rules, which is not committed, and gives that folder. The files
 * that call this belong in one half, since two would write the module at once.
 */
export async function generateRules() {
  const folder = 'transport/web/test/testdata/rules';
  await (generating ??= promisify(execFile)('go', ['generate'], { cwd: join(root, folder) }));
  return folder;
}

/** Starts testdata/rules/host. */
export const withRules = async (t, ...args) => start(t, `${await generateRules()}/host`, ...args);

/** Starts examples/standalone on a free loopback port. */
export const standalone = (t, ...args) =>
  start(t, 'examples/standalone', '-addr', '127.0.0.1:0', ...args);

// prettier-ignore
const FACE_TO_FACE = [[2, 0.7, 1.5 * Math.PI], [14, 0.7, 0.5 * Math.PI]];

/** The path of a map with no room to dodge. By default its two spawns face each other. */
export function corridor(spawns = FACE_TO_FACE) {
  const path = join(scratch, 'corridor.json');
  // prettier-ignore
  const map = {
    sectors: [{ pts: [[0, 0], [16, 0], [16, 1.4], [0, 1.4]], floor: 0, ceil: 4 }],
    spawns,
  };
  writeFileSync(path, JSON.stringify(map));
  return path;
}

/** The program that an environment variable names, or else the first of some names on the PATH. */
export function findProgram(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] || candidates.find(existsSync);
  assert.ok(path, `no ${names[0]} on the PATH; install it, or set ${variable}`);
  return path;
}
