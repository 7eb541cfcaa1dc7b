// A game's project outside the checkout, with the packed package installed, and a server for its files.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, extname, join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

/** The blocks of one language in a page of the manual. */
export function blocks(page, language) {
  const text = readFileSync(join(PACKAGE, '../../docs', page), 'utf8');
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(it => it[1]);
}

export class Project {
  root = mkdtempSync(join(tmpdir(), 'traceur-game-'));

  constructor() {
    this.write('package.json', JSON.stringify({ name: 'game', private: true, type: 'module' }));
    const packed = this.run('npm', 'pack', '--silent', PACKAGE).trim();
    this.run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${packed}`);
    // Copied, so that it is the locked release and needs no registry.
    cpSync(join(PACKAGE, 'node_modules/three'), join(this.root, 'node_modules/three'), { recursive: true });
  }

  write(path, text) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), text);
  }

  run(command, ...words) {
    return execFileSync(command, words, { cwd: this.root, encoding: 'utf8' });
  }

  /** Gives the server's address. */
  async serve() {
    this.server = createServer((request, response) => {
      const path = join(this.root, normalize(new URL(request.url, 'http://localhost').pathname));
      try {
        const file = readFileSync(path);
        response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(file);
      } catch {
        response.writeHead(404).end();
      }
    });
    await new Promise(resolve => this.server.listen(0, '127.0.0.1', resolve));
    return `http://127.0.0.1:${this.server.address().port}`;
  }

  remove() {
    this.server?.close();
    rmSync(this.root, { recursive: true });
  }
}
