// What a conversation's history says that the model has. There is no other record, so
// this holds across a restart, a fork and compaction.
import { isOurs, textOf } from '../dsh.js'
import { asSkillText, asText, FILE_INTRO, fromAttribute, INTRO, REFERENCE_OPENING } from './message.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('../types.js').Message} Message */
/** @typedef {{ by: 'always' | 'asked' | 'skill' } | { by: 'file', file: string }} Cause */
/** @typedef {{ tag: string, name: string, digest: string, text: string, cause?: Cause }} Part */

const OPENING = /^<(project-rule[a-z-]*)(?: name="([^"]*)")? digest="(\w+)"/

/**
 * @param {string} text of one of our messages
 * @returns {Part[]}
 */
function partsOf(text) {
  const parts = []
  /** @type {Cause | undefined} */
  let cause
  for (let at = 0; at < text.length; ) {
    const end = text.indexOf('\n', at) + 1 || text.length
    const line = text.slice(at, end).trimEnd()
    const [, tag, name = '', digest] = OPENING.exec(line) ?? []
    at = end
    if (line === INTRO.always) cause = { by: 'always' }
    else if (line === INTRO.asked) cause = { by: 'asked' }
    else if (line === INTRO.replaced) cause = undefined
    else if (line.startsWith(FILE_INTRO)) cause = { by: 'file', file: line.slice(FILE_INTRO.length, -1) }
    if (!tag) continue
    // Version 0.1 of the plugin put a tag around all the always-on rules.
    const closing = tag === 'project-rules-always' ? -1 : text.indexOf(`\n</${tag}>`, end - 1)
    at = Math.max(closing, end)
    parts.push({ tag, name: fromAttribute(name), digest, text: text.slice(end, at), cause })
  }
  return parts
}

/**
 * @param {Message} message
 * @returns {Part[]}
 */
function read(message) {
  if (message.role === 'assistant' || message.source?.kind === 'user') return []
  const text = textOf(message.content)
  if (isOurs(message)) return partsOf(text)
  const skill = /^<skill_content name="([^"]+)">/.exec(text)
  if (skill) return [{ tag: 'skill', name: skill[1], digest: '', text }]
  if (!text.startsWith('<system-reminder>')) return []
  if (text.includes('\n<available_skills>')) return [{ tag: 'catalogue', name: '', digest: '', text }]
  const natives = text.matchAll(/^(?:Additional i|Updated i|I)nstructions from: (.+)$/gm)
  return Array.from(natives, ([, name]) => ({ tag: 'native', name, digest: '', text: '' }))
}

/** @type {WeakMap<Message, Part[]>} */
const partsByMessage = new WeakMap()
/** @type {WeakMap<Part, WeakMap<Rule, ReturnType<typeof compare>>>} */
const comparisons = new WeakMap()

/**
 * Says which of a rule's shared sections a part has, and whether all its references are for the others.
 * @param {Rule} rule
 * @param {Part} part
 */
function compare(rule, part) {
  if (part.tag === 'skill') {
    const isWhole = part.text.includes(rule.body) || part.text.includes(asSkillText(rule.body))
    return { isCurrent: isWhole, has: [], lacks: [], hasOtherReferences: false }
  }
  const bytes = Buffer.from(rule.sections ? rule.body : '')
  const sections = Object.groupBy(rule.sections ?? [], ({ start, end }) =>
    part.text.includes(asText(bytes.toString('utf8', start, end))) ? 'has' : 'lacks',
  )
  const { has = [], lacks = [] } = sections
  const references = part.text.split(REFERENCE_OPENING).length - rule.body.split(REFERENCE_OPENING).length
  return { isCurrent: part.digest === rule.digest, has, lacks, hasOtherReferences: references > lacks.length }
}

export class Ledger {
  /** @type {Map<string, Part>} the rules that are in force, by name */
  rules = new Map()
  /** @type {Map<string, Part>} the latest of each other part, by its tag and its name */
  #others = new Map()
  /** @type {Set<string>} the rules that were named as left out */
  named = new Set()
  /** @type {Set<string>} the files for which that was so */
  overBudget = new Set()

  /** @param {Message[]} messages */
  constructor(messages) {
    for (const message of messages) {
      if (!partsByMessage.has(message)) partsByMessage.set(message, read(message))
      for (const part of partsByMessage.get(message) ?? []) this.#note(part)
    }
  }

  /** @param {Part} part */
  #note(part) {
    if (part.tag === 'project-rule') {
      part.cause ??= this.rules.get(part.name)?.cause
      this.rules.set(part.name, part)
    } else if (part.tag === 'project-rule-withdrawn') {
      this.rules.delete(part.name)
      this.#others.delete(`skill ${part.name}`)
    } else if (part.tag === 'project-rules-omitted') {
      for (const name of part.text.split('\n')[1]?.split(', ') ?? []) this.named.add(name)
      if (part.cause?.by === 'file') this.overBudget.add(part.cause.file)
    } else {
      this.#others.set(`${part.tag} ${part.name}`, part)
    }
  }

  /**
   * @param {string} tag
   * @param {string} [name]
   */
  find(tag, name = '') {
    return this.#others.get(`${tag} ${name}`)
  }

  /**
   * @param {Rule} rule
   * @param {Part | undefined} part
   */
  #compare(rule, part) {
    if (!part) return undefined
    const known = comparisons.get(part) ?? new WeakMap()
    if (!known.has(rule)) comparisons.set(part, known.set(rule, compare(rule, part)))
    return /** @type {ReturnType<typeof compare>} */ (known.get(rule))
  }

  /**
   * Finds which of the current rules the model has whole, and in which of them it has each shared section.
   * @param {Map<string, Rule>} current by id
   */
  against(current) {
    /** @type {Map<string, [Rule, import('./rule.js').Section]>} */
    const holders = new Map()
    const sent = [...this.rules].flatMap(([name, part]) => {
      const rule = current.get(name)
      if (!rule || rule.unusable) return []
      const comparison = this.#compare(rule, part)
      return comparison?.isCurrent ? [{ rule, part, ...comparison }] : []
    })
    for (const { rule, has } of sent) {
      for (const section of has) if (!holders.has(section.hash)) holders.set(section.hash, [rule, section])
    }
    /** @type {Map<Rule, Cause>} */
    const whole = new Map()
    for (const { rule, part, lacks, hasOtherReferences } of sent) {
      if (!hasOtherReferences && lacks.every(({ hash }) => holders.has(hash))) whole.set(rule, part.cause ?? { by: 'always' })
    }
    /** @type {(rule: Rule) => Cause | undefined} */
    const causeOf = (rule) =>
      whole.get(rule) ?? (this.#compare(rule, this.find('skill', rule.skillName))?.isCurrent ? { by: 'skill' } : undefined)
    return { ledger: this, holders, causeOf }
  }
}

/** @typedef {ReturnType<Ledger['against']>} Context what the model has of the current rules */
