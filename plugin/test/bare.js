// The loader in this process, with the real program and no DSH: for what needs thousands of conversations.
import { Loader } from '../src/rules/loader.js'
import { createSettings } from '../src/settings.js'
import { scratch } from './lab.js'
import { PROGRAM } from './paths.js'

process.env.HOME = scratch()
process.env.DSH_HOME = scratch()

export function bareLoader(config = {}, services = {}) {
  const ctx = { get: (name) => services[name] }
  const loader = new Loader(ctx, createSettings({ program: PROGRAM, ...config }))
  return {
    loader,
    open(cwd) {
      const history = []
      const agent = { ctx, session: { header: { id: 'a', version: 0, cwd }, deriveMessages: () => history } }
      const keep = (message) => {
        if (message) history.push(message)
        return message?.content[0].text ?? ''
      }
      return {
        agent,
        step: async () => keep(await loader.beforeStep(agent, await loader.refresh(agent, false), [])),
        touch: async (...files) => keep(await loader.afterTouch(agent, { files })),
      }
    },
  }
}
