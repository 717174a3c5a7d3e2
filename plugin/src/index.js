import { asCommand, causeOf, tell } from './refusal.js'
import { rulesCommand } from './rules/command.js'
import { Loader } from './rules/loader.js'
import { createTool } from './rules/tool.js'
import { createSettings } from './settings.js'
import { servePanel } from './web/panel.js'
import { agentOf, serve } from './web/route.js'

/** @typedef {import('./types.js').Agent} Agent */
/** @typedef {import('./types.js').Message} Message */
/** @typedef {import('./types.js').StepDecision} StepDecision */
/** @typedef {import('./types.js').ToolCall} ToolCall */
/** @typedef {import('./types.js').ToolResult} ToolResult */
/** @typedef {import('./types.js').ToolDecision} ToolDecision */

export const name = 'dshrules-loader'
export const inject = ['tools']

/**
 * A throw in a hook would fail the turn, or replace a tool's good result.
 * @param {unknown} error
 */
function carryOn(error) {
  tell(`rules were not loaded: ${causeOf(error)}`)
  return undefined
}

/**
 * @param {import('./types.js').Context} ctx
 * @param {unknown} config
 */
export function apply(ctx, config) {
  const settings = createSettings(config)
  const loader = new Loader(settings)
  const tool = createTool(ctx, loader)
  const syncTool = () => {
    const { enabled, toolName } = settings.current().settings
    tool.rename(enabled ? toolName : '')
  }
  syncTool()

  /** @type {(step: { agent: Agent, messages: Message[], step: number }, next: () => Promise<StepDecision>) => Promise<StepDecision>} */
  const beforeStep = async ({ agent, messages, step }, next) => {
    // Compaction runs in this chain, so the history is read after it.
    const decision = await next()
    if (decision.kind !== 'enter' || (step === 1 && decision.messages.length === 0)) return decision
    syncTool()
    const hasSkills = ctx.tools.get?.('skill', agent) !== undefined
    const message = await loader
      .beforeStep(agent, { entering: decision.messages, opensTurn: step === 1, hasSkills })
      .catch(carryOn)
    if (!message) return decision
    const afterPrompt = decision.messages.findLastIndex((each) => messages.includes(each)) + 1
    return { ...decision, messages: decision.messages.toSpliced(afterPrompt, 0, message) }
  }

  /** @type {(call: ToolCall, result: ToolResult, next: () => Promise<ToolDecision>) => Promise<ToolDecision>} */
  const afterTool = async ({ agent, name, arguments: args }, result, next) => {
    const decision = await next()
    if (!agent || decision.kind !== 'accept') return decision
    const messages = tool.takeOpened(agent)
    const file = [result.value?.path, args?.file_path, args?.path].find((each) => typeof each === 'string')
    if (file && !result.isError && settings.current().settings.touchTools.includes(name)) {
      const wrote = !name.startsWith('read') && args?.command !== 'view'
      const message = await loader.afterTouch(agent, file, wrote).catch(carryOn)
      if (message) messages.push(message)
    }
    return messages.length > 0
      ? { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), ...messages] }
      : decision
  }

  ctx.on('agent/pre-step', beforeStep)
  ctx.on('tools/post-execute', afterTool)

  ctx.inject(['commands'], ({ commands }) =>
    commands.register({
      name: 'rules',
      description: 'Show the project rules, or add one by name',
      input: { hint: '[name]' },
      handler: asCommand((agent, input) => rulesCommand(loader, agent, input)),
    }),
  )

  ctx.inject(['webServer'], (web) => {
    const describeSettings = () => ({ ...settings.current(), configured: settings.configured })
    servePanel(web)
    serve(web, 'api/rules', { GET: (query) => loader.report(agentOf(web, query)) })
    serve(web, 'api/settings', {
      GET: describeSettings,
      async POST(_, body) {
        await settings.save(body)
        syncTool()
        return describeSettings()
      },
    })
  })
}
