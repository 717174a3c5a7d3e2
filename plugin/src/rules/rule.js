import { createHash } from 'node:crypto'
import picomatch from 'picomatch'

/**
 * @typedef {object} Fields
 * @property {string} id
 * @property {'always' | 'glob' | 'requested' | 'manual'} mode
 * @property {string} body
 * @property {{ path: string, tool?: string }[]} sources
 * @property {string[]} [globs]
 * @property {string[]} [exclude]
 * @property {string} [description]
 * @property {boolean} [isSkill] DSH has it as a skill too
 * @property {string} [unusable] why it cannot be sent
 *
 * @typedef {Fields & { digest: string, bytes: number, matches(path: string): boolean }} Rule
 */

/** @param {string} text */
export const digestOf = (text) => createHash('sha256').update(text).digest('hex').slice(0, 12)

/**
 * @param {Fields} fields
 * @returns {Rule}
 */
export function makeRule(fields) {
  const globs = (fields.globs ?? []).map(matcher)
  const exclude = (fields.exclude ?? []).map(matcher)
  return {
    ...fields,
    digest: digestOf([fields.mode, fields.globs, fields.exclude, fields.body].join('\0')),
    bytes: Buffer.byteLength(fields.body),
    matches: (path) => globs.some((test) => test(path)) && !exclude.some((test) => test(path)),
  }
}

/**
 * Compiles a glob only once a path has its plain start and end, so that a
 * thousand rules cost a tool call next to nothing.
 * @param {string} glob
 * @returns {(path: string) => boolean}
 */
function matcher(glob) {
  const start = /^[\w/.-]*(?=[*?[{\\]|$)/.exec(glob)?.[0] ?? ''
  const end = glob.slice(glob.search(/[\w.-]*$/))
  const isPlainAtEnds = !glob.includes('|') && !glob.startsWith('./')
  /** @type {((path: string) => boolean) | undefined} */
  let compiled
  return (path) => {
    if (isPlainAtEnds && !(path.startsWith(start) && path.endsWith(end))) return false
    // For picomatch "a/**" matches the file "a" too.
    compiled ??= picomatch(glob.replace(/\/\*\*$/, '/**/*'), { dot: true, windows: false })
    return compiled(path)
  }
}

/**
 * Takes rules in order while they fit. One is never cut, and a later, smaller one is still tried.
 * @param {Rule[]} rules
 * @param {number} budget in bytes
 */
export function fit(rules, budget) {
  /** @type {{ sent: Rule[], omitted: Rule[], bytes: number }} */
  const result = { sent: [], omitted: [], bytes: 0 }
  for (const rule of rules) {
    if (rule.unusable || result.bytes + rule.bytes > budget) {
      result.omitted.push(rule)
    } else {
      result.sent.push(rule)
      result.bytes += rule.bytes
    }
  }
  return result
}
