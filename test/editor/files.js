const assert = require('node:assert/strict');
const { appendFileSync, mkdirSync, renameSync, writeFileSync } = require('node:fs');
const { gzipSync } = require('node:zlib');
const { languages, Range, window, workspace } = require('vscode');
const { closeAll, eventually, klog, problemsOf, run, uriOf } = require('./editor.js');

const WELL = klog('all is well');

function assertInView(text) {
  const { document, visibleRanges } = window.activeTextEditor;
  assert.match(document.getText(visibleRanges[0]), text);
}

describe('files on disk', () => {
  afterEach(closeAll);

  it('Analyse file lists the problems of a gzip file, which lead to its text', async () => {
    const file = uriOf('old.log.gz');
    const uri = file.with({ scheme: 'infralog-evidence' });
    writeFileSync(file.fsPath, gzipSync(WELL.repeat(500) + klog('disk is full', 'E')));
    await run('infralog.analyseFile', file);
    await eventually(() => assert.match(problemsOf(uri).join(), /disk is full/));

    // As a row of the Problems panel does
    await run('vscode.open', uri, { selection: new Range(500, 0, 500, 0) });
    await eventually(() => assertInView(/disk is full/));
    await closeAll();

    await run('infralog.closeFile', { uri: uri.toString() });
    await eventually(() => assert.deepEqual(problemsOf(uri), []));
  });

  it('a line that the document of a huge gzip file has no room for opens as an excerpt', async () => {
    const file = uriOf('huge.log.gz');
    const filler = klog('fine '.repeat(200)).repeat(22_000);
    writeFileSync(file.fsPath, gzipSync(filler + klog('the middle') + filler + klog('disk is full', 'E')));
    await run('infralog.reveal', file.toString(), new Range(44_001, 0, 44_001, 0));
    await eventually(() => assertInView(/disk is full/));
    assert.equal(window.activeTextEditor.document.uri.scheme, 'infralog-evidence');

    await run('infralog.reveal', file.toString(), new Range(22_000, 0, 22_000, 0));
    await eventually(() => assertInView(/the middle/));
  });

  it('going to a long piece of evidence selects only its start', async () => {
    const file = uriOf('long.log');
    writeFileSync(file.fsPath, klog('disk is full '.repeat(30), 'E'));
    await run('infralog.reveal', file.toString(), new Range(0, 44, 0, 400));
    await eventually(() => assert.ok(window.activeTextEditor.selection.isEqual(new Range(0, 44, 0, 104))));
  });

  it('the causes of a folder follow a change of severities, and go when it is closed', async () => {
    mkdirSync(uriOf('capture').fsPath);
    const file = uriOf('capture/a.log');
    const uri = file.with({ scheme: 'infralog-evidence' });
    writeFileSync(file.fsPath, klog('disk is full', 'E'));
    const setSeverities = (value) => workspace.getConfiguration('infralog').update('severities', value, true);
    await run('infralog.analyseFolder', uriOf('capture'));
    await eventually(() => assert.match(problemsOf(uri).join(), /disk is full/));

    await setSeverities({ 'log.error': 'off' });
    await eventually(() => assert.deepEqual(problemsOf(uri), []));
    await setSeverities(undefined);
    await eventually(() => assert.equal(problemsOf(uri).length, 1));
    await run('infralog.closeIncident');
    await eventually(() => assert.deepEqual(problemsOf(uri), []));
  });

  it('Follow log keeps the end in view through growth, truncation, rotation and the NULs of a copytruncate', async () => {
    const { fsPath } = uriOf('growing.log');
    writeFileSync(fsPath, WELL.repeat(500));
    // `showTextDocument` would keep the document for minutes after its tab has closed.
    await run('vscode.open', uriOf('growing.log'));
    await run('infralog.followLog');

    appendFileSync(fsPath, WELL.repeat(500) + klog('it grew', 'E'));
    await eventually(() => assertInView(/it grew/));
    writeFileSync(fsPath, WELL.repeat(200) + klog('it was truncated', 'E'));
    await eventually(() => assertInView(/it was truncated/));
    renameSync(fsPath, `${fsPath}.1`);
    writeFileSync(fsPath, WELL.repeat(400) + klog('it was rotated', 'E'));
    await eventually(() => assertInView(/it was rotated/));
    writeFileSync(fsPath, '\0'.repeat(50_000) + WELL.repeat(200) + klog('it was copied', 'E'));
    await eventually(() => assertInView(/it was copied/));
    appendFileSync(fsPath, WELL.repeat(200) + klog('it grew again', 'E'));
    await eventually(() => assertInView(/it grew again/));
    await eventually(() => assert.match(problemsOf(window.activeTextEditor.document.uri).join(), /it grew again/));
    const listing = () =>
      languages.getDiagnostics().filter(([uri, rows]) => /growing/.test(uri.path) && rows.length > 0);
    await eventually(() =>
      assert.deepEqual(
        listing().map(([uri]) => uri.scheme),
        ['infralog-tail'],
      ),
    );
  });
});
