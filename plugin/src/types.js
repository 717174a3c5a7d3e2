/**
 * The parts of DSH that the plugin uses. It imports none of DSH's packages, so that it loads in any version.
 *
 * @typedef {{ type: string, text?: string }} Block
 * @typedef {{ id: string, role: string, content: Block[], source?: { kind: string, plugin?: string, form?: string } }} Message
 * @typedef {{ id: string, version: number, cwd?: string, parentSession?: string, origin?: string }} Header
 * @typedef {{ header: Header, deriveMessages(): Message[], requestHeader?(): { system?: string } | undefined }} Session
 * @typedef {{ id: string, session: Session, inbox?: { nextStep: Message[] }, inject(message: Message): void }} Agent
 * @typedef {{ kind: string, messages: Message[] }} StepDecision
 * @typedef {{ name: string, arguments?: Record<string, unknown>, agent?: Agent }} ToolCall
 * @typedef {{ isError?: boolean, value?: { path?: unknown } }} ToolResult
 * @typedef {{ kind: string, additionalContexts?: Message[] }} ToolDecision
 * @typedef {{ kind: 'success' | 'error', text: string }} CommandResult
 * @typedef {{ name: string, text: string }} Section
 * @typedef {{ sections: Section[], variables: Record<string, string | undefined> }} Assembly
 * @typedef {{ agent?: Agent, scope?: Agent, signal?: AbortSignal }} AssembleContext
 * @typedef {(req: import('node:http').IncomingMessage, res: import('node:http').ServerResponse) => unknown} Handler
 *
 * @typedef {object} Context
 * @property {(event: string, listener: (...args: any[]) => unknown) => void} on
 * @property {(services: string[], use: (ctx: Context) => void) => void} inject
 * @property {(start: () => () => void) => void} effect
 * @property {(service: string) => any} get
 * @property {{ register(tool: object): () => void, get?(name: string, scope: Agent): unknown }} tools
 * @property {{ register(command: { name: string, description: string, input: { hint: string }, handler(call: { agent: Agent, rawInput: string }): Promise<CommandResult> }): void }} commands
 * @property {{ register(route: { kind: 'exact', path: string, handler: Handler }): () => void }} webServer
 * @property {{ assemble(context: AssembleContext): Promise<Assembly> }} systemPrompt
 */
export {}
