import path from 'node:path'
import { Refusal, tell } from '../refusal.js'
import { changedStanding, fitAlways, index, isSent, standingParts, statusOf, touchParts } from './delivery.js'
import { asLine, makeMessage, part, rulePart, scopeOf, sentIn } from './message.js'
import { findRoot, NO_PROGRAM, Project } from './project.js'
import { digestOf } from './rule.js'

/** @typedef {import('../types.js').Agent} Agent */
/** @typedef {import('../types.js').Message} Message */
/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('./project.js').RuleSet} RuleSet */
/**
 * @typedef {object} Conversation
 * @property {Project} project
 * @property {Map<string, string>} pending parts that are on their way into the history
 * @property {Set<string>} noticed
 * @property {{ inputs: unknown[], parts: ReturnType<typeof standingParts> }} [standing]
 */

const MAX_PROJECTS = 16
const MAX_SUGGESTION_BYTES = 8192
/** @type {RuleSet} */
const TURNED_OFF = { rules: [], origin: 'nowhere: the loader is turned off', problems: [] }

/** Decides what each conversation is sent. The history is the record: nothing here outlives a step but caches. */
export class Loader {
  /** @type {Map<string, Project>} */
  #projects = new Map()
  /** @type {WeakMap<Agent, Conversation>} */
  #conversations = new WeakMap()
  #settings

  /** @param {ReturnType<typeof import('../settings.js').createSettings>} settings */
  constructor(settings) {
    this.#settings = settings
  }

  /** @param {Agent} agent */
  #conversation(agent) {
    let conversation = this.#conversations.get(agent)
    if (!conversation) {
      const root = findRoot(path.resolve(agent.session.header.cwd ?? '.'))
      const project = this.#projects.get(root) ?? new Project(root)
      if (this.#projects.size >= MAX_PROJECTS) this.#projects.clear()
      this.#projects.set(root, project)
      conversation = { project, pending: new Map(), noticed: new Set() }
      this.#conversations.set(agent, conversation)
    }
    return conversation
  }

  /**
   * @param {Agent} agent
   * @param {boolean} [fresh]
   */
  async #load(agent, fresh = false) {
    const conversation = this.#conversation(agent)
    const { settings, problems } = this.#settings.current()
    if (fresh) conversation.project.expire()
    const set = settings.enabled ? await conversation.project.rules(settings) : TURNED_OFF
    return { conversation, settings, set, problems: [...problems, ...set.problems] }
  }

  /**
   * @param {Agent} agent
   * @param {Conversation} conversation
   */
  #sent(agent, { pending }) {
    const sent = sentIn([...agent.session.deriveMessages(), ...(agent.inbox?.nextStep ?? [])])
    for (const [key, digest] of pending) sent.set(key, digest)
    return sent
  }

  /**
   * Returns the message that a step needs before its request, if any.
   * @param {Agent} agent
   * @param {{ entering: Message[], opensTurn: boolean, hasSkills: boolean }} step
   */
  async beforeStep(agent, { entering, opensTurn, hasSkills }) {
    // A subagent works within its parent's turn.
    const { conversation, settings, set, problems } = await this.#load(
      agent,
      opensTurn && agent.session.header.origin !== 'subagent',
    )
    conversation.pending.clear()
    const inputs = [set, settings, hasSkills]
    if (!conversation.standing?.inputs.every((input, i) => input === inputs[i])) {
      conversation.standing = { inputs, parts: standingParts(set.rules, settings, hasSkills) }
    }
    const sent = sentIn([...agent.session.deriveMessages(), ...entering])
    const paragraphs = changedStanding(conversation.standing.parts, sent)
    if (set.origin === NO_PROGRAM) tell(`rules of other tools come from ${NO_PROGRAM}`)
    for (const problem of problems.filter((each) => !conversation.noticed.has(each))) {
      tell(problem)
      conversation.noticed.add(problem)
      // In the web profile, the conversation is all that the user sees.
      const notice = part(
        'project-rules-problem',
        { name: digestOf(problem) },
        `Some project rules may be missing; tell the user once. ${asLine(problem)}`,
      )
      if (!sent.has(notice.key) && agent.session.header.origin !== 'subagent') paragraphs.push(notice.text)
    }
    return paragraphs.length > 0 ? makeMessage(agent.session, paragraphs) : undefined
  }

  /**
   * Returns the message that a tool's use of a file brings in, if any.
   * @param {Agent} agent
   * @param {string} file as the tool gave it
   * @param {boolean} wrote
   */
  async afterTouch(agent, file, wrote) {
    const { conversation, settings, set } = await this.#load(agent)
    const relative = conversation.project.relative(path.resolve(agent.session.header.cwd ?? '.', file))
    if (relative === undefined) return undefined
    if (wrote && isRuleFile(relative, set.rules)) conversation.project.expire()
    const parts = touchParts(set.rules, relative, this.#sent(agent, conversation), settings)
    return this.#attach(
      agent,
      conversation,
      `These project rules apply to ${asLine(relative)}. Each replaces any earlier one of its name.`,
      parts,
    )
  }

  /**
   * @param {Agent} agent
   * @param {Conversation} conversation
   * @param {string} intro
   * @param {import('./message.js').Part[]} parts
   */
  #attach(agent, { pending }, intro, parts) {
    for (const { key, digest } of parts) pending.set(key, digest)
    return parts.length > 0 ? makeMessage(agent.session, [intro, ...parts.map(({ text }) => text)]) : undefined
  }

  /**
   * Returns the message with one rule, or none where the model has it already.
   * @param {Agent} agent
   * @param {string} name
   */
  async open(agent, name) {
    const { conversation, settings, set } = await this.#load(agent)
    const rule = set.rules.find(({ id }) => id === name)
    if (!rule) {
      const usable = set.rules.filter(({ unusable, mode }) => !unusable && mode !== 'always')
      const similar = usable.filter(({ id }) => id.includes(name.toLowerCase()))
      const list = usable.length > 0 ? index(similar.length > 0 ? similar : usable, settings, MAX_SUGGESTION_BYTES) : ''
      throw new Refusal('unknown-rule', `No rule is named "${asLine(name)}". ${list}`.trim())
    }
    if (rule.unusable) throw new Refusal('unusable-rule', `${rule.id} is left out: ${rule.unusable}.`)
    const parts = isSent(this.#sent(agent, conversation), rule) ? [] : [rulePart(rule)]
    return this.#attach(agent, conversation, 'This project rule was asked for. Follow it.', parts)
  }

  /**
   * Describes every rule for the user, as it is on disk now.
   * @param {Agent} agent
   */
  async report(agent) {
    const { conversation, settings, set, problems } = await this.#load(agent, true)
    const sent = this.#sent(agent, conversation)
    const { omitted, bytes } = fitAlways(set.rules, settings)
    const pastBudget = new Set(omitted)
    const rules = set.rules.map((rule) => {
      const { id, mode, bytes, description, body } = rule
      const sources = rule.sources.map((source) => source.path)
      return { id, mode, bytes, description, body, sources, scope: scopeOf(rule), ...statusOf(rule, sent, pastBudget, settings) }
    })
    return {
      root: conversation.project.root,
      origin: set.origin,
      problems,
      alwaysBytes: bytes,
      budget: settings.alwaysBytes,
      rules,
    }
  }
}

/** @typedef {Awaited<ReturnType<Loader['report']>>} Report */

/**
 * Knows a rule file without knowing any tool's format: it is DSH's own, a
 * source, or beside one in a hidden folder. Any other new one is found next turn.
 * @param {string} file
 * @param {Rule[]} rules
 */
function isRuleFile(file, rules) {
  if (/^\.dsh\/|(^|\/)(AGENTS|CLAUDE)\.md$/.test(file)) return true
  const folder = /(^|\/)\.[^/]+\//.test(file) ? file.slice(0, file.lastIndexOf('/') + 1) : undefined
  return rules.some(({ sources }) => sources.some((source) => source.path === file || (folder && source.path.startsWith(folder))))
}
