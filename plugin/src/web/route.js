import { causeOf, isRecord, Refusal } from '../refusal.js'

/** @typedef {import('../types.js').Context} Context */
/** @typedef {import('node:http').IncomingMessage} Request */
/** @typedef {(query: URLSearchParams, body: Record<string, any>) => unknown} Action it returns JSON or an Asset */

// The longest override, with every character escaped, is 1.2 MB.
const MAX_BODY_BYTES = 2 << 20
const LOOPBACK_ADDRESS = /^(::1|(::ffff:)?127(\.\d+){3})$/
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i

/** A file to send as it is. */
export class Asset {
  /**
   * @param {string} type
   * @param {string | Buffer} content
   */
  constructor(type, content) {
    this.type = type
    this.content = content
  }
}

/**
 * Registers one guarded route below /dshrules/.
 * @param {Context} ctx
 * @param {string} name
 * @param {Record<string, Action>} actions by method
 */
export function serve(ctx, name, actions) {
  /** @type {import('../types.js').Handler} */
  const handler = async (req, res) => {
    let result
    try {
      guard(req, ctx.get('connection'))
      const action = actions[req.method ?? '']
      if (!action) throw new Refusal('method-not-allowed', `Use ${Object.keys(actions).join(' or ')}.`, 405)
      const query = new URLSearchParams(req.url?.split('?')[1])
      result = await action(query, req.method === 'POST' ? await readBody(req) : {})
    } catch (error) {
      const { code, message, status } = error instanceof Refusal ? error : new Refusal('internal', causeOf(error), 500)
      res.statusCode = status
      result = { error: { code, message } }
    }
    const { type, content } = result instanceof Asset ? result : new Asset('application/json', JSON.stringify(result))
    res.setHeader('content-type', `${type}; charset=utf-8`)
    res.setHeader('cache-control', 'no-store')
    res.setHeader('x-content-type-options', 'nosniff')
    res.setHeader('content-security-policy', "default-src 'self'; frame-ancestors 'self'; base-uri 'none'; form-action 'none'")
    res.end(content)
  }
  ctx.effect(() => ctx.webServer.register({ kind: 'exact', path: `/dshrules/${name}`, handler }))
}

/**
 * DSH does not guard a plugin's routes. Newer versions lend their own check.
 * @param {Pick<Request, 'headers' | 'socket'>} req
 * @param {{ requestRejection?(req: unknown): number | undefined } | undefined} connection
 */
export function guard(req, connection) {
  const status = connection?.requestRejection ? connection.requestRejection(req) : isLocal(req) ? undefined : 403
  if (status === 401) throw new Refusal('unauthorized', 'Open DSH through its sign-in link first.', status)
  if (status !== undefined) throw new Refusal('forbidden', "Only DSH's own page on this machine may use this.", status)
}

/** @param {Pick<Request, 'headers' | 'socket'>} req */
function isLocal({ headers: { host = '', origin, 'sec-fetch-site': site }, socket }) {
  // DSH's desktop app sends no Origin.
  const isOwnPage = (origin === undefined || origin === `http://${host}`) && site !== 'cross-site' && site !== 'same-site'
  return LOOPBACK_ADDRESS.test(socket.remoteAddress ?? '') && LOOPBACK_HOST.test(host) && isOwnPage
}

/** @param {Request} req */
async function readBody(req) {
  // A form on another site cannot send this type.
  if (!/^application\/json\b/i.test(req.headers['content-type'] ?? ''))
    throw new Refusal('bad-type', 'Send application/json.', 415)
  const chunks = []
  let size = 0
  for await (const chunk of req.iterator({ destroyOnReturn: false })) {
    size += chunk.length
    if (size > MAX_BODY_BYTES) break
    chunks.push(chunk)
  }
  if (size > MAX_BODY_BYTES) {
    req.resume()
    throw new Refusal('body-too-large', 'The request is larger than 2 MiB.', 413)
  }
  try {
    const body = JSON.parse(Buffer.concat(chunks).toString())
    if (isRecord(body)) return body
  } catch {
    // Refused below.
  }
  throw new Refusal('bad-json', 'The body must be a JSON object.')
}

/**
 * @param {Context} ctx
 * @param {URLSearchParams} query
 * @returns {import('../types.js').Agent}
 */
export function agentOf(ctx, query) {
  const agent = ctx.get('agents')?.get(query.get('session') ?? '')
  if (!agent) throw new Refusal('no-conversation', 'This conversation is not open in DSH.', 404)
  return agent
}
