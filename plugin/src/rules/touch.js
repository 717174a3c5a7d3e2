// Which files a tool call or a prompt is about.
import { realpathSync, statSync } from 'node:fs'
import path from 'node:path'
import { filesInPatch } from '../dsh.js'

/**
 * @typedef {object} Touch
 * @property {string[]} files as typed, from the conversation's folder
 * @property {boolean} [writes]
 * @property {boolean} [areGuesses] they are words of a command or a prompt, and count only if they exist
 */

const MAX_GUESSES = 200

/**
 * @param {import('../types.js').ToolCall} call
 * @param {import('../types.js').ToolResult} [result]
 * @returns {Touch}
 */
export function touchOf({ name, arguments: args = {} }, result) {
  if (name === 'apply_patch') return { files: filesInPatch(String(args.input ?? '')), writes: true }
  if (name === 'bash' || name === 'pwsh') {
    // In PowerShell a backslash parts folders, and escapes nothing.
    const command = name === 'pwsh' ? String(args.command ?? '').replaceAll('\\', '/') : String(args.command ?? '')
    return { files: wordsOf(command, typeof args.workdir === 'string' ? args.workdir : '.'), areGuesses: true }
  }
  // The result has the path with its symlinks resolved, and a rule may be for either.
  const files = [args.file_path ?? args.path, result?.value?.path].filter((each) => typeof each === 'string')
  return { files, writes: name === 'write' || name === 'edit' || (name === 'str_replace_editor' && args.command !== 'view') }
}

/**
 * The words of a command that may be paths. It expands nothing. After a `cd` it tries both folders, since a subshell may have ended.
 * @param {string} command
 * @param {string} start the folder that it starts in
 */
function wordsOf(command, start) {
  const files = []
  let folder = start
  let previous = ''
  for (const [typed] of command.slice(0, 20_000).matchAll(/(?:"[^"\n]*"|'[^'\n]*'|\\.|[^\s"'\\;|&<>()=])+/g)) {
    const word = typed.replace(/\\(.)|["']/g, '$1')
    const from = (/** @type {string} */ base) => (path.isAbsolute(word) ? word : path.join(base, word))
    if (previous === 'cd') folder = from(folder)
    else if (!word.startsWith('-')) files.push(from(folder), from(start))
    previous = word
  }
  return [...new Set(files)].slice(0, MAX_GUESSES)
}

/**
 * The paths that a prompt names as @path or @"a b". Chinese may stand right beside one.
 * @param {string} prompt
 * @returns {Touch}
 */
export function mentionsIn(prompt) {
  const mentions = Array.from(prompt.matchAll(/(?<![\w.])@(?=(?:"([^"\n]{1,1000})"|(\S{1,300})))/g)).slice(0, MAX_GUESSES)
  // The path may end before any mark, and where a suffix meets Chinese.
  const beginningsOf = (/** @type {string} */ word) =>
    Array.from(word.matchAll(/(?<=[\p{L}\p{N}])(?:[^\p{L}\p{N}/_-]|$)|(?<=\w)[^\x20-\x7e]/gu), ({ index }) =>
      word.slice(0, index),
    )
  const files = mentions.flatMap(([, quoted, bare]) => quoted ?? beginningsOf(bare).slice(0, 8))
  return { files: [...new Set(files)], areGuesses: true }
}

/**
 * Returns the files of a touch that are in the project, from its root.
 * @param {Touch} touch
 * @param {import('./loader.js').Loaded} loaded
 */
export function filesOf({ files, areGuesses }, { folder, project }) {
  const absolute = files.map((typed) => path.resolve(folder, typed)).filter((file) => !areGuesses || isFile(file))
  // A rule may be for the path as typed, or for where a linked folder leads.
  return [...new Set(absolute.flatMap((file) => [file, pastLinks(file)]).flatMap((file) => project.relative(file) || []))]
}

/** @param {string} file which may be any word of a command */
function isFile(file) {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile()
  } catch {
    return false
  }
}

/**
 * @param {string} file which need not exist yet
 * @returns {string}
 */
function pastLinks(file) {
  try {
    return realpathSync.native(file)
  } catch {
    return file === path.dirname(file) ? file : path.join(pastLinks(path.dirname(file)), path.basename(file))
  }
}

// Where a tool's rules may be: in a hidden folder, or in a file such as GEMINI.md.
const MAY_BE_RULE_FILE = /(^|\/)(\.[^/]|[A-Z]{4,}[\w.]*\.md$)/

/**
 * A command may do anything, such as switch the branch.
 * @param {Touch} touch
 * @param {string[]} files its own, from the root
 * @param {import('./project.js').RuleSet} set
 */
export function mayChangeRules({ writes, areGuesses }, files, { rules }) {
  const isSource = (/** @type {string} */ file) => MAY_BE_RULE_FILE.test(file) || rules.some((rule) => rule.files?.includes(file))
  return areGuesses || (writes && files.some(isSource))
}
