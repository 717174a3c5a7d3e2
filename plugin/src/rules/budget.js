// Which of the rules that are due fit a budget. The program's convert/dsh/budget.go must
// agree with this, and a table of fixtures runs through both.
import { referenceTo, rulePart } from './message.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('./ledger.js').Context['holders']} Holders */
/** @typedef {{ rule: Rule, text: string, bytes: number }} Sending */

/**
 * Puts a reference in for each section that the conversation has already.
 * @param {Rule} rule
 * @param {Holders} holders
 */
function shortened(rule, holders) {
  if (!rule.sections?.some(({ hash }) => holders.has(hash))) return rule.body
  const bytes = Buffer.from(rule.body)
  let text = ''
  let done = 0
  for (const { start, end, hash } of rule.sections) {
    const holder = holders.get(hash)
    const reference = holder && holder[0] !== rule ? referenceTo(...holder) : ''
    if (reference === '' || Buffer.byteLength(reference) >= end - start) continue
    // A heading that is underlined must not take the reference for a part of itself.
    const needsBlankLine = /^[^\n]*\n[^\n#]/.test(bytes.toString('utf8', end, end + 200))
    text += bytes.toString('utf8', done, start) + reference + (needsBlankLine ? '\n' : '')
    done = end
  }
  return text + bytes.toString('utf8', done)
}

/**
 * Takes rules in order while they fit. One is never cut, and a later, smaller one is still tried.
 * @param {Rule[]} rules
 * @param {Holders} had
 * @param {number} [room] in bytes
 * @param {number} [oversize] one rule that is larger than this goes beside the rest
 */
export function fit(rules, had, room = Number.POSITIVE_INFINITY, oversize = Number.POSITIVE_INFINITY) {
  const holders = new Map(had)
  /** @type {{ sent: Sending[], omitted: Rule[], holders: Holders }} */
  const result = { sent: [], omitted: [], holders }
  for (const rule of rules) {
    const text = rulePart(rule, shortened(rule, holders))
    const bytes = Buffer.byteLength(text) + '\n\n'.length
    if (bytes <= room) {
      room -= bytes
    } else if (bytes > oversize) {
      oversize = Number.POSITIVE_INFINITY
    } else {
      result.omitted.push(rule)
      continue
    }
    result.sent.push({ rule, text, bytes })
    for (const section of rule.sections ?? []) if (!holders.has(section.hash)) holders.set(section.hash, [rule, section])
  }
  return result
}

/**
 * The same for the rules that one file brings in. Where some are left out, their names take a part of the budget.
 * @param {Rule[]} due
 * @param {Holders} had
 * @param {number} budget
 */
export function fitScoped(due, had, budget) {
  const all = fit(due, had, budget, budget)
  const names = due.reduce((sum, { id }) => sum + Buffer.byteLength(`${id}, `), 0)
  const roomForNames = Math.min(names, Math.floor(budget / 2))
  return { ...(all.omitted.length === 0 ? all : fit(due, had, budget - roomForNames, budget)), roomForNames }
}
