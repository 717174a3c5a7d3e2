// What to send, given the rules and what the model has. Nothing here does I/O.
import { fit, fitScoped } from './budget.js'
import { indexOf, omissions } from './listing.js'
import { asLine, FILE_INTRO, INTRO, part, withdrawal } from './message.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('./ledger.js').Context} Context */
/** @typedef {import('./project.js').RuleSet} RuleSet */
/** @typedef {import('../settings.js').Settings} Settings */

/** @type {WeakMap<RuleSet, { budget: number, plan: ReturnType<typeof fit> }>} */
const plans = new WeakMap()

/**
 * Which always-on rules fit. That depends on no conversation, so it is worked out once.
 * @param {RuleSet} set
 * @param {Settings} settings
 */
export function planAlways(set, { alwaysBytes: budget }) {
  let known = plans.get(set)
  if (known?.budget !== budget) {
    const always = set.rules.filter(({ mode, unusable }) => mode === 'always' && !unusable)
    known = { budget, plan: fit(always, new Map(), budget) }
    plans.set(set, known)
  }
  return known.plan
}

/** One message that is being put together. It knows what it has in it already. */
export class Draft {
  /** @type {string[]} */
  paragraphs = []
  /** @type {Set<Rule>} */
  #added = new Set()
  #set
  #settings
  #context
  #holders

  /**
   * @param {RuleSet} set
   * @param {Settings} settings
   * @param {Context} context
   */
  constructor(set, settings, context) {
    this.#set = set
    this.#settings = settings
    this.#context = context
    this.#holders = context.holders
  }

  /** @param {Rule} rule */
  isDue(rule) {
    return !rule.unusable && !this.#added.has(rule) && !this.#context.causeOf(rule)
  }

  /**
   * @param {string} intro
   * @param {ReturnType<typeof fit>} fitted
   * @param {string[]} more paragraphs below the rules
   */
  #put(intro, { sent, holders }, ...more) {
    this.#holders = holders
    for (const { rule } of sent) this.#added.add(rule)
    if (sent.length + more.length > 0) this.paragraphs.push(intro, ...sent.map(({ text }) => text), ...more)
  }

  /**
   * Adds those of some rules that the model lacks, whatever their size.
   * @param {string} intro
   * @param {Rule[]} rules
   */
  add(intro, rules) {
    const due = rules.filter((rule) => this.isDue(rule))
    this.#put(intro, fit(due, this.#holders))
  }

  /** Replaces or withdraws each rule in the conversation that is no longer as it was sent. */
  addChanges() {
    const changed = []
    for (const [name, { cause }] of this.#context.ledger.rules) {
      const rule = this.#set.byId.get(name)
      const waitsToBeAsked = rule?.mode === 'requested' || rule?.mode === 'manual'
      if (rule && !this.isDue(rule) && !rule.unusable) continue
      if (rule && !rule.unusable && (!waitsToBeAsked || cause?.by === 'asked')) changed.push(rule)
      // A rule that could not be read just now may well be there still.
      else if (rule || !this.#set.isPartial) this.paragraphs.push(withdrawal(name))
    }
    this.add(INTRO.replaced, changed)
  }

  /** Adds the always-on rules that the model lacks, and the list of the others where that has changed. */
  addStanding() {
    const { sent, omitted } = planAlways(this.#set, this.#settings)
    this.add(
      INTRO.always,
      sent.map(({ rule }) => rule),
    )
    const earlier = this.#context.ledger.find('project-rules-index')
    const hasCatalogue = this.#context.ledger.find('catalogue') !== undefined
    const list = indexOf(
      this.#set,
      this.#settings,
      omitted.filter((rule) => this.isDue(rule)),
      hasCatalogue,
      earlier !== undefined,
    )
    if (list && list.digest !== earlier?.digest) {
      this.paragraphs.push(...(earlier ? ['This replaces the earlier list.'] : []), part('project-rules-index', {}, list.text))
    }
  }

  /** @param {string} file from the root */
  dueFor(file) {
    return this.#set.rules.filter((rule) => rule.mode === 'glob' && rule.matches(file) && this.isDue(rule))
  }

  /**
   * Adds the rules that work on a file brings in, and the names of those that do not fit.
   * @param {string} file from the root
   */
  addFor(file) {
    const due = this.dueFor(file)
    if (due.length === 0) return
    const fitted = fitScoped(due, this.#holders, this.#settings.touchBytes)
    const { named, overBudget } = this.#context.ledger
    const unnamed = fitted.omitted.filter(({ id }) => !named.has(id))
    const isNews = fitted.omitted.length > 0 && (unnamed.length > 0 || !overBudget.has(asLine(file)))
    const notice = isNews ? [omissions(unnamed.length > 0 ? unnamed : fitted.omitted, fitted.roomForNames, this.#settings)] : []
    this.#put(`${FILE_INTRO}${asLine(file)}.`, fitted, ...notice)
  }
}
