// What the model is told and why, for the user.
import { planAlways } from './delivery.js'
import { Ledger } from './ledger.js'
import { queuedFor } from './loader.js'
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
  const context = new Ledger(agent.session.deriveMessages()).against(set.byId)
  const plan = planAlways(set, settings)
  const facts = { context, settings, queued: queuedFor(agent), pastBudget: new Set(plan.omitted) }
  /** @type {Item[]} */
  const rules = set.rules.map((rule) => ({
    id: rule.id,
    mode: rule.mode,
    scope: scopeOf(rule),
    description: rule.description,
    sources: rule.sources.map(({ path }) => path),
    ...sized(rule),
    ...stateOf(rule, facts),
  }))
  /** @type {Item[]} */
  const outdated = [...context.ledger.rules.keys()]
    .filter((name) => !set.byId.has(name))
    .map((id) => ({ id, sources: [], state: 'inContext', why: [set.isPartial ? 'unreadNow' : 'toBeWithdrawn'] }))
  const natives = (set.natives ?? []).map((native) => nativeItem(native, context.ledger))
  const others = (set.files ?? []).flatMap(fileItem)
  /** @type {Item[]} */
  const leftovers = (set.notCarriedOver ?? []).map(({ path, kind }) => ({
    id: path,
    sources: [],
    state: 'notCarriedOver',
    why: [/** @type {Phrase[0]} */ (kind)],
  }))
  return {
    root: project.root,
    origin: set.origin,
    problems,
    alwaysBytes: plan.sent.reduce((sum, { bytes }) => sum + bytes, 0),
    alwaysTokens: plan.sent.reduce((sum, { text }) => sum + tokensIn(text), 0),
    budget: settings.alwaysBytes,
    rules: [...natives, ...rules, ...outdated, ...others, ...leftovers],
  }
}

/** @typedef {ReturnType<typeof reportOn>} Report */

/**
 * @param {Rule} rule
 * @param {object} facts
 * @param {import('./ledger.js').Context} facts.context
 * @param {import('../settings.js').Settings} facts.settings
 * @param {string[]} facts.queued
 * @param {Set<Rule>} facts.pastBudget the always-on rules that do not fit
 * @returns {{ state: State, why: Phrase }}
 */
function stateOf(rule, { context, settings, queued, pastBudget }) {
  const cause = context.causeOf(rule)
  if (cause?.by === 'file') return { state: 'inContext', why: ['byFile', { file: cause.file }] }
  if (cause)
    return {
      state: 'inContext',
      why: [/** @type {const} */ ({ always: 'byAlways', asked: 'byAsking', skill: 'bySkill' })[cause.by]],
    }
  if (rule.unusable) return { state: 'leftOut', why: rule.unusable }
  if (context.ledger.rules.has(rule.id)) return { state: 'queued', why: ['toBeReplaced'] }
  if (queued.includes(rule.id)) return { state: 'queued', why: ['withNextMessage'] }
  if (pastBudget.has(rule)) return { state: 'leftOut', why: ['pastAlwaysBudget', { limit: settings.alwaysBytes }] }
  if (rule.mode === 'always') return { state: 'queued', why: ['alwaysNext'] }
  if (rule.mode === 'glob' && context.ledger.named.has(rule.id)) {
    return { state: 'leftOut', why: ['pastTouchBudget', { limit: settings.touchBytes }] }
  }
  const until = /** @type {const} */ ({ glob: 'forFile', requested: 'forModel', manual: 'forUser' })[rule.mode]
  return { state: 'waiting', why: [until, { name: rule.skillName }] }
}

/**
 * @param {NonNullable<import('./project.js').Reading['natives']>[number]} native
 * @param {Ledger} ledger
 * @returns {Item}
 */
function nativeItem(native, ledger) {
  const item = { id: native.path, mode: 'native', sources: [native.path], ...sized(native) }
  if (native.leftOut) return { ...item, state: 'leftOut', why: ['pastNativeBudget'] }
  const isSent = [native.path, native.path.replace('$DSH_HOME', '~/.dsh')].some((name) => ledger.find('native', name))
  if (isSent) return { ...item, state: 'inContext', why: ['byDSH'] }
  return { ...item, state: 'waiting', why: native.folder ? ['forFolder', { folder: native.folder }] : ['forDSH'] }
}

/**
 * A file that gives a rule is shown with that rule.
 * @param {import('./project.js').FileRow} file
 * @returns {Item[]}
 */
function fileItem({ path, status, reason = '', code, other = '' }) {
  if (status === 'converted' || status === 'merged' || code === 'own') return []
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
