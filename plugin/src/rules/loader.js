import { statSync } from 'node:fs'
import path from 'node:path'
import { folderOf, textOf } from '../dsh.js'
import { tell } from '../refusal.js'
import { readState, saveState } from '../state.js'
import { word } from '../strings.js'
import { Draft } from './delivery.js'
import { Ledger } from './ledger.js'
import { asLine, INTRO, makeMessage, part } from './message.js'
import { findRoot, Project, ruleSet } from './project.js'
import { digestOf } from './rule.js'
import { mentionsIn } from './touch.js'

/** @typedef {import('../types.js').Agent} Agent */
/** @typedef {import('../types.js').Message} Message */
/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('./touch.js').Touch} Touch */
/** @typedef {Awaited<ReturnType<Loader['load']>>} Loaded */

const MAX_PROJECTS = 16
// Where a tool's rules may be: in a hidden folder, or in a file such as GEMINI.md.
const MAY_BE_RULE_FILE = /(^|\/)(\.[^/]|[A-Z]{4,}[\w.]*\.md$)/

/** Decides what each conversation is sent. The history is the record: nothing here outlives a step but caches. */
export class Loader {
  /** @type {Map<string, Project>} by root */
  #projects = new Map()
  /** @type {WeakMap<Agent, Message[]>} messages that are on their way into the history */
  #pending = new WeakMap()
  #turnedOff
  #ctx
  #settings

  /**
   * @param {import('../types.js').Context} ctx
   * @param {ReturnType<typeof import('../settings.js').createSettings>} settings
   */
  constructor(ctx, settings) {
    this.#ctx = ctx
    this.#settings = settings
    this.#turnedOff = ruleSet({ rules: [], origin: ['turnedOff'], problems: [] }, settings.configured)
  }

  /** @param {string} folder */
  #projectAt(folder) {
    const root = findRoot(folder)
    const project = this.#projects.get(root) ?? new Project(root)
    // The one that was used longest ago goes first.
    this.#projects.delete(root)
    this.#projects.set(root, project)
    if (this.#projects.size > MAX_PROJECTS) this.#projects.delete([...this.#projects.keys()][0])
    return project
  }

  /**
   * @param {string} folder
   * @param {boolean} [fresh]
   */
  async loadAt(folder, fresh = false) {
    const project = this.#projectAt(folder)
    const { settings, problems } = this.#settings.current()
    if (fresh) project.expire()
    const set = settings.enabled ? await project.rules(settings) : this.#turnedOff
    return { folder, project, settings, set, problems: [...problems, ...set.problems] }
  }

  /**
   * @param {Agent} agent
   * @param {boolean} [fresh]
   */
  load(agent, fresh) {
    return this.loadAt(folderOf(this.#ctx, agent.session), fresh)
  }

  /**
   * Brings the rules up to date before a step: all of them when a turn opens, and else where one that the model has was edited.
   * @param {Agent} agent
   * @param {boolean} opensTurn
   */
  async refresh(agent, opensTurn) {
    // A subagent works within its parent's turn.
    if (opensTurn && agent.session.header.origin !== 'subagent') return this.load(agent, true)
    const { project, set } = await this.load(agent)
    const inContext = new Ledger(this.#upcoming(agent)).rules.keys()
    project.expireIfChanged([...inContext].flatMap((name) => set.byId.get(name) ?? []))
    return this.load(agent)
  }

  /**
   * All that the model will have in its next request.
   * @param {Agent} agent
   */
  #upcoming(agent) {
    return [...agent.session.deriveMessages(), ...(agent.inbox?.nextStep ?? []), ...(this.#pending.get(agent) ?? [])]
  }

  /**
   * Returns the message that a step needs before its request, if any.
   * @param {Agent} agent
   * @param {Loaded} loaded
   * @param {Message[]} entering
   */
  async beforeStep(agent, loaded, entering) {
    this.#pending.delete(agent)
    const ledger = new Ledger([...agent.session.deriveMessages(), ...entering])
    const draft = draftOf(loaded, ledger)
    draft.addChanges()
    draft.addStanding()
    const queued = await takeQueued(agent)
    draft.add(
      INTRO.asked,
      queued.flatMap((name) => loaded.set.byId.get(name) ?? []),
    )
    for (const { content } of entering.filter(({ source }) => source?.kind === 'user')) {
      for (const file of filesOf(mentionsIn(textOf(content)), loaded, draft)) draft.addFor(file)
    }
    const problems = loaded.problems.map((problem) => word('en', problem))
    for (const problem of problems) tell(problem)
    if (loaded.set.origin[0] === 'fromNowhere' && loaded.settings.program === null) tell(word('en', loaded.set.origin))
    // In the web profile, the conversation is all that the user sees.
    const notices = problems
      .filter((problem) => !ledger.find('project-rules-problem', digestOf(problem)) && agent.session.header.origin !== 'subagent')
      .map((problem) => part('project-rules-problem', { name: digestOf(problem) }, `Tell the user once. ${asLine(problem)}`))
    return makeMessage(agent.session, [...draft.paragraphs, ...notices])
  }

  /**
   * Returns the message that puts back the rules which compaction has just taken out of a request that is to be retried.
   * @param {Agent} agent
   * @param {Message[]} before the history as it was
   */
  async afterCompaction(agent, before) {
    const loaded = await this.load(agent)
    const draft = draftOf(loaded, new Ledger(agent.session.deriveMessages()))
    draft.addStanding()
    for (const [name, { cause }] of new Ledger(before).rules) {
      const rule = loaded.set.byId.get(name)
      if (rule?.mode === 'glob' && cause?.by === 'file') draft.addFor(cause.file)
      if (rule && cause?.by === 'asked') draft.add(INTRO.asked, [rule])
    }
    return makeMessage(agent.session, draft.paragraphs)
  }

  /**
   * Returns the files of a write whose rules the model has neither seen, nor been told are left out.
   * @param {Agent} agent
   * @param {Touch} touch
   */
  async unseenFor(agent, touch) {
    const loaded = await this.load(agent)
    const ledger = new Ledger(agent.session.deriveMessages())
    return filesOf(touch, loaded, draftOf(loaded, ledger)).filter((file) => !ledger.overBudget.has(asLine(file)))
  }

  /**
   * Returns the message that a tool's use of some files brings in, if any.
   * @param {Agent} agent
   * @param {Touch} touch
   */
  async afterTouch(agent, touch) {
    const loaded = await this.load(agent)
    const draft = draftOf(loaded, new Ledger(this.#upcoming(agent)))
    for (const file of filesOf(touch, loaded, draft)) draft.addFor(file)
    const written = touch.writes
      ? touch.files.flatMap((file) => loaded.project.relative(path.resolve(loaded.folder, file)) ?? [])
      : []
    const isSource = (/** @type {string} */ file) => loaded.set.rules.some(({ files }) => files?.includes(file))
    if (written.some((file) => MAY_BE_RULE_FILE.test(file) || isSource(file))) loaded.project.expire()
    return this.#send(agent, draft)
  }

  /**
   * Returns the message with a rule that the model has asked for, or none where it has that already.
   * @param {Agent} agent
   * @param {Loaded} loaded
   * @param {Rule} rule
   */
  open(agent, loaded, rule) {
    const draft = draftOf(loaded, new Ledger(this.#upcoming(agent)))
    draft.add(INTRO.asked, [rule])
    return this.#send(agent, draft)
  }

  /**
   * @param {Agent} agent
   * @param {Draft} draft
   */
  #send(agent, { paragraphs }) {
    const message = makeMessage(agent.session, paragraphs)
    if (message) this.#pending.set(agent, [...(this.#pending.get(agent) ?? []), message])
    return message
  }
}

/**
 * @param {Loaded} loaded
 * @param {Ledger} ledger
 */
const draftOf = ({ set, settings }, ledger) => new Draft(set, settings, ledger.against(set.byId))

/**
 * Returns the files of a touch, from the root, for which some rule is due.
 * @param {Touch} touch
 * @param {Loaded} loaded
 * @param {Draft} draft
 */
function filesOf({ files, areGuesses }, { folder, project }, draft) {
  const all = files.flatMap((typed) => {
    const absolute = path.resolve(folder, typed)
    const file = project.relative(absolute)
    return file && (!areGuesses || isFile(absolute)) ? file : []
  })
  return [...new Set(all)].filter((file) => draft.dueFor(file).length > 0)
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
 * The names of the rules that the user has asked for. They wait in the state file, which outlives a restart.
 * @param {Agent} agent
 */
export const queuedFor = ({ session }) => readState().state.queued[session.header.id] ?? []

/**
 * @param {Agent} agent
 * @param {string} name
 */
export const enqueue = ({ session: { header } }, name) =>
  saveState(({ queued }) => {
    queued[header.id] = [...new Set(queued[header.id]).add(name)]
  })

/** @param {Agent} agent */
async function takeQueued(agent) {
  const names = queuedFor(agent)
  // If they stay queued, the ledger still keeps them from being sent twice.
  if (names.length > 0) await saveState(({ queued }) => delete queued[agent.session.header.id]).catch(() => {})
  return names
}
