// Builds the program, and installs the packed plugin as a user does. The tests start from that.
import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync } from 'node:fs'
import { addPlugin } from './lab.js'
import { BUILT, INSTALLED, PROGRAM, ROOT } from './paths.js'

rmSync(BUILT, { recursive: true, force: true })
mkdirSync(BUILT, { recursive: true })
execFileSync('go', ['build', '-o', PROGRAM, './cmd/dshrules'], { cwd: ROOT, stdio: 'inherit' })
const tarball = execFileSync(`${ROOT}/scripts/package.sh`, [BUILT], { encoding: 'utf8' }).trim()
for (const profile of ['headless', 'web']) addPlugin(INSTALLED, profile, tarball)
