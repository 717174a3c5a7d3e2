// What the model is told and why, for the user.
import { isReplaced, planAlways } from './delivery.js'
import { Holdings } from './holdings.js'
import { Ledger } from './ledger.js'
import { asLine, rulePart } from './message.js'
import { queuedFor } from './queue.js'
import { scopeOf } from './rule.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('../strings.js').Phrase} Phrase */
/** @typedef {(typeof import('../strings.js').STATES)[number]} State */
/**
 * A rule, a native file, or a file that gives neither.
 * @typedef {object} Item
 * @property {string} id
 * @property {State} state
 * @property {Phrase} why
 * @property {string[]} sources
 * @property {string} [mode]
 * @property {string} [scope]
 * @property {string} [description]
 * @property {string} [body]
 * @property {number} [bytes]
 * @property {number} [tokens]
 */

/**
 * About how many tokens DeepSeek's models make of a text. The program's convert/tokens has the same weights.
 * @param {string} text
 */
export function tokensIn(text) {
  let hundredths = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) hundredths += 20
    else if (code >= 0x30 && code <= 0x39) hundredths += 110
    else if (code <= 0x20) hundredths += 5
    else if (code <= 0x7f) hundredths += 73
    else if ((code >= 0x2e80 && code <= 0xd7af) || (code >= 0xff00 && code <= 0xffef)) hundredths += 76
    else if (code < 0xdc00 || code > 0xdfff) hundredths += 52
  }
  return Math.floor((hundredths + 50) / 100)
}

/** @type {WeakMap<{ body: string }, { body: string, bytes: number, tokens: number }>} */
const sizes = new WeakMap()

/** @param {{ body: string }} text */
function sized(text) {
  const { body } = text
  const size = sizes.get(text) ?? { body, bytes: Buffer.byteLength(body), tokens: tokensIn(body) }
  sizes.set(text, size)
  return size
}

/**
 * @param {import('../types.js').Agent} agent
 * @param {import('./loader.js').Loaded} loaded
 */
export function reportOn(agent, { project, settings, set, problems }) {
  const history = agent.session.deriveMessages()
  const ledger = new Ledger(history)
  const isStarted = history.length > 0
  const holdings = new Holdings(ledger, set)
  // Before the first message, DSH has yet to send its own files.
  const plan = planAlways(set, settings, isStarted ? holdings : { formOf: (rule) => (rule.isCopy ? [] : [rule]) })
  const facts = { holdings, settings, queued: queuedFor(agent), pastBudget: new Set(plan.omitted.map(({ id }) => id)) }
  /** @type {Item[]} */
  const rules = set.rules
    .filter((rule) => !rule.isCopy || holdings.causeOf(rule))
    .map((rule) => ({
      id: rule.id,
      mode: rule.mode,
      scope: scopeOf(rule),
      description: rule.description,
      sources: rule.sources.map(({ path }) => path),
      ...sized(rule),
      ...stateOf(rule, facts),
    }))
  /** @type {Item[]} */
  const gone = holdings.outdated
    .filter(({ rule }) => !rule)
    .map(({ part }) => ({ id: part.name, sources: [], state: 'inContext', why: [set.isPartial ? 'unreadNow' : 'toBeWithdrawn'] }))
  /** @type {Item[]} without the program, the history is all that tells of them */
  const natives =
    set.natives?.map((native) => nativeItem(native, ledger, isStarted)) ??
    ledger.namesOf('native').map((id) => ({ id, mode: 'native', sources: [id], state: 'inContext', why: ['byDSH'] }))
  const others = (set.files ?? []).flatMap((file) => fileItem(file, ledger))
  /** @type {Item[]} */
  const leftovers = (set.notCarriedOver ?? []).map(({ path, kind }) => ({
    id: path,
    sources: [],
    state: 'notCarriedOver',
    why: [/** @type {Phrase[0]} */ (kind)],
  }))
  // A budget that was lowered takes nothing back.
  const sentEarlier = plan.omitted.filter((rule) => holdings.causeOf(rule)).map((rule) => rulePart(rule))
  const always = [...plan.sent.map(({ text }) => text), ...sentEarlier]
  return {
    root: project.root,
    origin: set.origin,
    problems,
    alwaysBytes: always.reduce((sum, text) => sum + Buffer.byteLength(`${text}\n\n`), 0),
    alwaysTokens: always.reduce((sum, text) => sum + tokensIn(text), 0),
    budget: settings.alwaysBytes,
    rules: [...natives, ...rules, ...gone, ...others, ...leftovers],
  }
}

/** @typedef {ReturnType<typeof reportOn>} Report */

/**
 * @param {Rule} rule
 * @param {object} facts
 * @param {Holdings} facts.holdings
 * @param {import('../settings.js').Settings} facts.settings
 * @param {string[]} facts.queued
 * @param {Set<string>} facts.pastBudget the always-on rules that do not fit
 * @returns {{ state: State, why: Phrase }}
 */
function stateOf(rule, { holdings, settings, queued, pastBudget }) {
  const cause = holdings.causeOf(rule)
  if (cause?.by === 'file') return { state: 'inContext', why: ['byFile', { file: cause.file }] }
  if (cause)
    return {
      state: 'inContext',
      why: [/** @type {const} */ ({ always: 'byAlways', asked: 'byAsking', skill: 'bySkill' })[cause.by]],
    }
  if (rule.unusable) return { state: 'leftOut', why: rule.unusable }
  const outdated = holdings.outdated.find((each) => each.rule === rule)
  if (outdated && !isReplaced(outdated)) return { state: 'inContext', why: ['toBeWithdrawn'] }
  if (outdated || holdings.current.has(rule.id)) return { state: 'queued', why: ['toBeReplaced'] }
  if (queued.includes(rule.id)) return { state: 'queued', why: ['withNextMessage'] }
  if (pastBudget.has(rule.id)) return { state: 'leftOut', why: ['pastAlwaysBudget', { limit: settings.alwaysBytes }] }
  if (rule.mode === 'always') return { state: 'queued', why: ['alwaysNext'] }
  if (rule.mode === 'glob' && holdings.ledger.named.has(asLine(rule.id))) {
    return { state: 'leftOut', why: ['pastTouchBudget', { limit: settings.touchBytes }] }
  }
  const until = /** @type {const} */ ({ glob: 'forFile', requested: 'forModel', manual: 'forUser' })[rule.mode]
  return { state: 'waiting', why: [until, { name: rule.skillName }] }
}

/**
 * @param {NonNullable<import('./project.js').Reading['natives']>[number]} native
 * @param {Ledger} ledger
 * @param {boolean} isStarted
 * @returns {Item}
 */
function nativeItem(native, ledger, isStarted) {
  const item = { id: native.path, mode: 'native', sources: [native.path], ...sized(native) }
  if (native.leftOut) return { ...item, state: 'leftOut', why: ['pastNativeBudget'] }
  const sent = ledger.native(native.path)
  // DSH keeps a file's own line ends, and escapes some tags.
  const plain = (/** @type {string} */ text) => text.replace(/[\s\\]+/g, '')
  if (sent && !plain(sent.text).includes(plain(native.body))) return { ...item, state: 'queued', why: ['toBeReplaced'] }
  if (sent) return { ...item, state: 'inContext', why: ['byDSH'] }
  if (!isStarted && !native.folder) return { ...item, state: 'queued', why: ['byDSH'] }
  return { ...item, state: 'waiting', why: native.folder ? ['forFolder', { folder: native.folder }] : ['forDSH'] }
}

/**
 * A file that gives a rule is shown with that rule.
 * @param {import('./project.js').FileRow} file
 * @param {Ledger} ledger
 * @returns {Item[]}
 */
function fileItem({ path, status, reason = '', code, other = '' }, ledger) {
  if (status === 'converted' || status === 'merged' || code === 'own') return []
  if (
    code === 'loads-itself' &&
    ledger.find(
      'skill',
      path
        .replace(/(\/SKILL)?\.md$/, '')
        .split('/')
        .at(-1),
    )
  ) {
    return [{ id: path, sources: [], state: 'inContext', why: ['bySkill'] }]
  }
  if (code === 'loads-itself') return [{ id: path, sources: [], state: 'waiting', why: ['skillOfDSH'] }]
  return [
    {
      id: path,
      sources: [],
      state: status === 'failed' ? 'leftOut' : 'notLoaded',
      why: ['reason', { code, other, text: reason }],
    },
  ]
}
