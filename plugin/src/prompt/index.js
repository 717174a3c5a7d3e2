import { asCommand, causeOf, tell } from '../refusal.js'
import { BOOLEAN, validate } from '../settings.js'
import { agentOf, serve } from '../web/route.js'
import { promptCommand, USAGE } from './command.js'
import { Prompts } from './prompts.js'

export const name = 'dshrules-prompt'
export const inject = ['systemPrompt']

/**
 * @param {import('../types.js').Context} ctx
 * @param {unknown} config
 */
export function apply(ctx, config) {
  const { values, problems } = validate(config, { allowComplete: BOOLEAN, subagents: BOOLEAN })
  for (const problem of problems) tell(problem)
  const service = ctx.systemPrompt
  const { assemble } = Object.getPrototypeOf(service)
  const prompts = new Prompts(ctx, { allowComplete: true, subagents: false, ...values }, (agent) =>
    assemble.call(service, { agent, scope: agent }),
  )

  // A "system-prompt/assemble" listener's edits are dropped under a preset with a
  // complete prompt, such as "minimal". Around the method, they hold under every one.
  ctx.effect(() => {
    service.assemble = async function (context) {
      const assembly = await assemble.call(this, context)
      if (!context?.agent) return assembly
      return prompts.overridden(context.agent, assembly, context.signal !== undefined).catch((error) => {
        tell(`the prompt override was not applied: ${causeOf(error)}`)
        return assembly
      })
    }
    return () => {
      service.assemble = assemble
    }
  })

  ctx.inject(['commands'], ({ commands }) =>
    commands.register({
      name: 'prompt',
      description: 'Show or override the system prompt',
      input: { hint: USAGE },
      handler: asCommand((agent, input) => promptCommand(prompts, agent, input)),
    }),
  )

  ctx.inject(['webServer'], (web) =>
    serve(web, 'api/prompt', {
      GET: (query) => prompts.report(agentOf(web, query)),
      POST: (query, body) => prompts.change(agentOf(web, query), body),
    }),
  )
}
