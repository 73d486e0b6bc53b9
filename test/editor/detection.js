const assert = require('node:assert/strict');
const { writeFileSync } = require('node:fs');
const { commands, extensions, languages, Position, Uri, window, workspace } = require('vscode');
const { closeAll, eventually, klog, open, problemsOf, run, uriOf } = require('./editor.js');

describe('which documents are served', () => {
  afterEach(closeAll);

  async function pasted(text) {
    const editor = await window.showTextDocument(await workspace.openTextDocument({ language: 'plaintext' }));
    await editor.edit((edit) => edit.insert(new Position(0, 0), text));
    return editor;
  }

  it('a log pasted into an untitled document gets the log language and its problems', async () => {
    const { document } = await pasted(`Here is what I see:\n\n${klog('disk is full', 'E')}`);
    await eventually(() => assert.match(problemsOf(document.uri).join(), /disk is full/));
    assert.equal(document.languageId, 'log');
    await run('workbench.action.revertAndCloseActiveEditor');
  });

  it('a document that the user has set back to plain text stays so', async () => {
    const editor = await pasted(klog('disk is full', 'E'));
    await eventually(() => assert.equal(problemsOf(editor.document.uri).length, 1));
    await languages.setTextDocumentLanguage(editor.document, 'plaintext');
    await editor.edit((edit) => edit.insert(new Position(0, 0), klog('fan has stopped', 'E')));

    // By the time a later paste has been detected, the edit above has had its turn.
    const later = await pasted(klog('disk is full', 'E'));
    await eventually(() => assert.equal(later.document.languageId, 'log'));
    assert.deepEqual([editor.document.languageId, problemsOf(editor.document.uri)], ['plaintext', []]);
    await run('workbench.action.revertAndCloseActiveEditor');
    await run('workbench.action.revertAndCloseActiveEditor');
  });

  it('a runbook that quotes a log stays plain text, and the same lines alone do not', async () => {
    const quoted = klog('disk is full', 'E') + klog('fan has stopped', 'E');
    const prose = 'When the pager goes off, log in to the node and read what the kubelet says there.\n';
    writeFileSync(uriOf('runbook.txt').fsPath, `${prose.repeat(4)}\n${quoted}\n${prose.repeat(4)}`);
    writeFileSync(uriOf('quoted.txt').fsPath, quoted);
    const runbook = await open('runbook.txt');
    const log = await open('quoted.txt');
    await eventually(() => assert.equal(log.document.languageId, 'log'));
    assert.equal(runbook.document.languageId, 'plaintext');
  });

  it("a log under another extension's scheme is served, and an Output panel is not", async () => {
    const text = klog('disk is full', 'E');
    const channel = window.createOutputChannel('Other', 'log');
    channel.append(text);
    channel.show(true);
    const output = () => workspace.textDocuments.find((document) => document.uri.scheme === 'output');
    await eventually(() => assert.match(output().getText(), /disk is full/));

    const provider = workspace.registerTextDocumentContentProvider('pods', { provideTextDocumentContent: () => text });
    for (const uri of [Uri.parse('pods:/web-1.log'), Uri.parse('pods:/web-2')]) {
      await run('vscode.open', uri);
      await eventually(() => assert.match(problemsOf(uri).join(), /disk is full/));
    }
    assert.deepEqual(problemsOf(output().uri), []);
    provider.dispose();
    channel.dispose();
    await run('workbench.action.closePanel');
  });

  it('an unrelated log gets no problems and no outline', async () => {
    const { document } = await open('logs/unrelated.log');
    assert.deepEqual((await run('vscode.executeDocumentSymbolProvider', document.uri)) ?? [], []);
    assert.deepEqual(problemsOf(document.uri), []);
  });

  it('every command of the manifest is registered', async () => {
    const registered = await commands.getCommands();
    const declared = extensions.getExtension('infralog.infralog').packageJSON.contributes.commands;
    assert.deepEqual(
      declared.map(({ command }) => command).filter((id) => !registered.includes(id)),
      [],
    );
  });
});
