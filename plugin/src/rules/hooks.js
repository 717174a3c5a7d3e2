// Where the loader meets DSH's loop.
import { causeOf, tell } from '../refusal.js'
import { asLine } from './message.js'
import { touchOf } from './touch.js'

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
function carryOn(error) {
  tell(`rules were not loaded: ${causeOf(error)}`)
  return undefined
}

/**
 * @param {import('../types.js').Context} ctx
 * @param {object} parts
 * @param {import('./loader.js').Loader} parts.loader
 * @param {() => import('../settings.js').Settings} parts.settings
 * @param {(loaded: import('./loader.js').Loaded) => void} parts.onRefresh
 * @param {(agent: Agent) => Message[]} parts.takeOpened the rules that the model has just asked for
 */
export function addHooks(ctx, { loader, settings, onRefresh, takeOpened }) {
  /** @type {WeakSet<ToolCall>} */
  const held = new WeakSet()

  /** @type {(step: { agent: Agent, messages: Message[], step: number }, next: () => Promise<StepDecision>) => Promise<StepDecision>} */
  const beforeStep = async ({ agent, messages, step }, next) => {
    // DSH looks for skills further down this chain, and compacts there. So the rules are read before it, and the history after.
    const loaded = await loader.refresh(agent, step === 1).catch(carryOn)
    if (loaded) onRefresh(loaded)
    const decision = await next()
    if (!loaded || decision.kind !== 'enter' || (step === 1 && decision.messages.length === 0)) return decision
    const message = await loader.beforeStep(agent, loaded, decision.messages).catch(carryOn)
    if (!message) return decision
    const afterPrompt = decision.messages.findLastIndex((each) => messages.includes(each)) + 1
    return { ...decision, messages: decision.messages.toSpliced(afterPrompt, 0, message) }
  }

  /** @type {(call: ToolCall, next: () => Promise<ToolDecision>) => Promise<ToolDecision>} */
  const beforeTool = async (call, next) => {
    const { holdWrites, touchTools } = settings()
    // Inside run_code a denial throws, and would leave the script half done.
    if (!holdWrites || !call.agent || call.parent || !touchTools.includes(call.name)) return next()
    const touch = touchOf(call)
    const files = touch.writes ? await loader.unseenFor(call.agent, touch).catch(carryOn) : undefined
    if (!files?.length) return next()
    held.add(call)
    const reason = `Nothing was changed yet: project rules that you have not seen apply to ${asLine(files.join(', '))}, and they follow. `
    return { kind: 'deny', reason: `${reason}Read them, then repeat this call, changed as they require.` }
  }

  /** @type {(call: ToolCall, result: ToolResult, next: () => Promise<ToolDecision>) => Promise<ToolDecision>} */
  const afterTool = async (call, result, next) => {
    const decision = await next()
    if (!call.agent || decision.kind !== 'accept') return decision
    const messages = takeOpened(call.agent)
    if ((!result.isError || held.has(call)) && settings().touchTools.includes(call.name)) {
      const message = await loader.afterTouch(call.agent, touchOf(call, result)).catch(carryOn)
      if (message) messages.push(message)
    }
    return messages.length > 0
      ? { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), ...messages] }
      : decision
  }

  /**
   * On an overflow, DSH compacts and retries with no step in between.
   * @type {(failure: { agent: Agent }, next: () => Promise<{ kind: string } | undefined>) => Promise<unknown>}
   */
  const afterFailedRequest = async ({ agent }, next) => {
    const before = [...agent.session.deriveMessages()]
    const action = await next()
    if (action?.kind === 'retry') {
      await loader
        .afterCompaction(agent, before)
        .then((message) => message && agent.session.append('user/message', message, { surfaceOp: 'append' }))
        .catch(carryOn)
    }
    return action
  }

  ctx.on('agent/pre-step', beforeStep, { prepend: true })
  ctx.on('tools/pre-execute', beforeTool)
  ctx.on('tools/post-execute', afterTool)
  ctx.on('agent/request-error', afterFailedRequest, { prepend: true })
}
