// Which files a tool call or a prompt is about.
import path from 'node:path'
import { filesInPatch } from '../dsh.js'

/**
 * @typedef {object} Touch
 * @property {string[]} files as typed, from the conversation's folder
 * @property {boolean} [writes]
 * @property {boolean} [areGuesses] they count only if they exist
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
    return { files: wordsOf(String(args.command ?? ''), typeof args.workdir === 'string' ? args.workdir : '.'), areGuesses: true }
  }
  // The result has the path with its symlinks resolved, and a rule may be for either.
  const files = [args.file_path ?? args.path, result?.value?.path].filter((each) => typeof each === 'string')
  return { files, writes: name === 'write' || name === 'edit' || (name === 'str_replace_editor' && args.command !== 'view') }
}

/**
 * The words of a command that may be paths. It follows `cd`, and expands nothing.
 * @param {string} command
 * @param {string} folder
 */
function wordsOf(command, folder) {
  const files = []
  let previous = ''
  for (const [typed] of command.slice(0, 20_000).matchAll(/(?:"[^"\n]*"|'[^'\n]*'|\\.|[^\s"'\\;|&<>()=])+/g)) {
    const word = typed.replace(/\\(.)|["']/g, '$1')
    const file = path.isAbsolute(word) ? word : path.join(folder, word)
    if (previous === 'cd') folder = file
    else if (!word.startsWith('-')) files.push(file)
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
  const files = Array.from(prompt.matchAll(/(?<![\w.])@(?:"([^"\n]{1,1000})"|([^\s，。；：！？、（）]{1,1000}))/g)).flatMap(
    ([, quoted, bare]) => {
      if (quoted) return quoted
      const file = bare.replace(/[#:]L?\d[\w-]*$|[.,;:!?)\]'"`]{1,5}$/, '')
      return [bare, file, /^[\x20-\x7e]*/.exec(file)?.[0] || file]
    },
  )
  return { files: [...new Set(files)].slice(0, MAX_GUESSES), areGuesses: true }
}
