import { readFile } from 'node:fs/promises'
import { Asset, serve } from './route.js'

const FILES = {
  'panel.html': 'text/html',
  'panel.css': 'text/css',
  'main.js': 'text/javascript',
  'page.js': 'text/javascript',
  'rules.js': 'text/javascript',
  'prompt.js': 'text/javascript',
  'settings.js': 'text/javascript',
}

/** @param {import('../types.js').Context} ctx */
export function servePanel(ctx) {
  for (const [name, type] of Object.entries(FILES)) {
    serve(ctx, name, { GET: async () => new Asset(type, await readFile(new URL(`../../panel/${name}`, import.meta.url))) })
  }
}
