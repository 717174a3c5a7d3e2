import { readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { Asset, serve } from './route.js'

const PLUGIN = path.join(import.meta.dirname, '..', '..')
/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' }

/** @param {import('../types.js').Context} ctx */
export function servePanel(ctx) {
  // Scripts keep their folders, so that their imports work in the browser too.
  const files = readdirSync(path.join(PLUGIN, 'panel')).map((name) => [
    name === 'panel.html' ? name : `panel/${name}`,
    `panel/${name}`,
  ])
  for (const [route, file] of [...files, ['src/strings.js', 'src/strings.js']]) {
    serve(ctx, route, { GET: async () => new Asset(TYPES[path.extname(file)], await readFile(path.join(PLUGIN, file))) })
  }
}
