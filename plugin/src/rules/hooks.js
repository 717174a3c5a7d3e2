// Where the loader meets DSH's loop.
import { messageOf, warnOnce } from '../refusal.js'
import { withCurrentSkill } from './invocation.js'
import { Ledger } from './ledger.js'
import { asLine } from './message.js'
import { filesOf, mayChangeRules, touchOf } from './touch.js'

/** @typedef {import('../types.js').Agent} Agent */
/** @typedef {import('../types.js').Message} Message */
/** @typedef {import('../types.js').StepDecision} StepDecision */
/** @typedef {import('../types.js').ToolCall} ToolCall */
/** @typedef {import('../types.js').ToolResult} ToolResult */
/** @typedef {import('../types.js').ToolDecision} ToolDecision */

/**
 * A throw in a hook would fail the turn, or replace a tool's good result.
 * @param {unknown} error
 */
function warnAndGoOn(error) {
  warnOnce(`rules were not loaded: ${messageOf(error)}`)
  return undefined
}

/**
 * @param {import('../types.js').Context} ctx
 * @param {object} parts
 * @param {import('./loader.js').Loader} parts.loader
 * @param {() => import('../settings.js').Settings} parts.settings
 * @param {(loaded: import('./loader.js').Loaded) => void} parts.onRefresh
 */
export function addHooks(ctx, { loader, settings, onRefresh }) {
  /** @type {WeakMap<ToolCall, string[]>} a command may delete or move the files that it names */
  const filesBefore = new WeakMap()

  /** @type {(step: { agent: Agent, messages: Message[], step: number }, next: () => Promise<StepDecision>) => Promise<StepDecision>} */
  const beforeStep = async ({ agent, messages, step }, next) => {
    // DSH looks for skills further down this chain, and compacts there. So the rules are read before it, and the history after.
    const loaded = await refresh(agent, step === 1).catch(warnAndGoOn)
    const earlier = step === 1 ? [] : [...agent.session.deriveMessages()]
    const decision = await next()
    if (!loaded || decision.kind !== 'enter' || (step === 1 && decision.messages.length === 0)) return decision
    const withRules = async () => {
      const ledger = Ledger.of(agent)
      const entering = decision.messages.map((each) => withCurrentSkill(each, loaded, ledger))
      const message = await loader.beforeStep(agent, loaded, entering, earlier)
      const afterPrompt = entering.findLastIndex((each) => messages.includes(each)) + 1
      return { ...decision, messages: message ? entering.toSpliced(afterPrompt, 0, message) : entering }
    }
    return (await withRules().catch(warnAndGoOn)) ?? decision
  }

  /**
   * @param {Agent} agent
   * @param {boolean} opensTurn
   */
  async function refresh(agent, opensTurn) {
    const loaded = await loader.refresh(agent, opensTurn)
    onRefresh(loaded)
    return loaded
  }

  /**
   * Returns the files for which a call must wait.
   * @param {ToolCall} call
   * @param {Agent} agent
   */
  async function noteCall(call, agent) {
    const [loaded, touch] = [await loader.load(agent), touchOf(call)]
    const files = filesOf(touch, loaded)
    filesBefore.set(call, files)
    // Inside run_code a denial throws, and would leave the script half done.
    const unseen = touch.writes && loaded.settings.holdWrites && !call.parent ? loader.unseenAmong(agent, loaded, files) : []
    loader.noteTouch(agent, unseen)
    return unseen
  }

  /**
   * @param {ToolCall} call
   * @param {Agent} agent
   * @param {ToolResult} result
   */
  async function noteResult(call, agent, result) {
    const [loaded, touch] = [await loader.load(agent), touchOf(call, result)]
    const files = [...(filesBefore.get(call) ?? []), ...filesOf(touch, loaded)]
    loader.noteTouch(agent, files)
    if (mayChangeRules(touch, files, loaded.set)) loaded.project.expire()
  }

  /** @type {(call: ToolCall, next: () => Promise<ToolDecision>) => Promise<ToolDecision>} */
  const beforeTool = async (call, next) => {
    const unseen =
      call.agent && settings().touchTools.includes(call.name) ? await noteCall(call, call.agent).catch(warnAndGoOn) : []
    if (!unseen?.length) return next()
    const reason = `Nothing was changed yet: project rules that you have not seen apply to ${asLine(unseen.join(', '))}, and they follow. `
    return { kind: 'deny', reason: `${reason}Read them, then repeat this call, changed as they require.` }
  }

  /** @type {(call: ToolCall, result: ToolResult, next: () => Promise<ToolDecision>) => Promise<ToolDecision>} */
  const afterTool = async (call, result, next) => {
    if (call.agent && !result.isError && settings().touchTools.includes(call.name))
      await noteResult(call, call.agent, result).catch(warnAndGoOn)
    return next()
  }

  /**
   * On an overflow, DSH compacts and retries with no step in between.
   * @type {(failure: { agent: Agent }, next: () => Promise<{ kind: string } | undefined>) => Promise<unknown>}
   */
  const afterFailedRequest = async ({ agent }, next) => {
    const earlier = [...agent.session.deriveMessages()]
    const action = await next()
    if (action?.kind === 'retry') {
      await loader
        .afterCompaction(agent, earlier)
        .then((message) => message && agent.session.append('user/message', message, { surfaceOp: 'append' }))
        .catch(warnAndGoOn)
    }
    return action
  }

  ctx.on('agent/pre-step', beforeStep, { prepend: true })
  ctx.on('tools/pre-execute', beforeTool)
  ctx.on('tools/post-execute', afterTool)
  ctx.on('agent/request-error', afterFailedRequest, { prepend: true })
}
