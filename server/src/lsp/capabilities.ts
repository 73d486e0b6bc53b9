import type { MarkedToken, Token } from 'marked';
import {
  CodeActionKind,
  type Diagnostic,
  type DocumentSymbol,
  type Hover,
  type InitializeParams,
  MarkupContent,
  PositionEncodingKind,
  type ServerCapabilities,
  SymbolKind,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { DEFAULT_FOLD_LIMIT } from '../features/editor/folding';
import { lineLabel } from '../features/labels';
import { TOKEN_TYPES } from '../features/tokens';
import type { InitializationOptions } from '../protocol/editor';
import { nameOf } from './uris';

/** What the server has to know of the client at the other end. */
export interface ClientTraits {
  readonly isOwn: boolean;
  readonly foldLimit: number;
  readonly nestsSymbols: boolean;
  /** Whether it lists its kinds of symbol, and so promises to cope with any other. */
  readonly takesAnySymbol: boolean;
  readonly prefersPlainText: boolean;
  readonly showsRelated: boolean;
  readonly showsLinkTooltips: boolean;
  readonly refreshesLenses: boolean;
  readonly servesSettings: boolean;
  readonly reportsFolders: boolean;
}

export function optionsOf({ initializationOptions }: InitializeParams): InitializationOptions {
  return initializationOptions ?? {};
}

export function traitsOf(params: InitializeParams): ClientTraits {
  const { textDocument, workspace } = params.capabilities;
  return {
    isOwn: optionsOf(params).ownClient === true,
    foldLimit: textDocument?.foldingRange?.rangeLimit ?? DEFAULT_FOLD_LIMIT,
    nestsSymbols: textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport ?? false,
    takesAnySymbol: textDocument?.documentSymbol?.symbolKind?.valueSet !== undefined,
    // The list is in order of preference. A client without one is older than the list, when all hovers were Markdown.
    prefersPlainText: textDocument?.hover?.contentFormat?.[0] === 'plaintext',
    showsRelated: textDocument?.publishDiagnostics?.relatedInformation ?? false,
    showsLinkTooltips: textDocument?.documentLink?.tooltipSupport ?? false,
    refreshesLenses: workspace?.codeLens?.refreshSupport ?? false,
    servesSettings: workspace?.configuration ?? false,
    reportsFolders: workspace?.workspaceFolders ?? false,
  };
}

export function capabilitiesFor({ isOwn }: ClientTraits): ServerCapabilities {
  return {
    // Every client must take UTF-16, even one that lists only other encodings.
    positionEncoding: PositionEncodingKind.UTF16,
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    documentSymbolProvider: true,
    workspaceSymbolProvider: true,
    foldingRangeProvider: true,
    inlayHintProvider: true,
    documentLinkProvider: {},
    // Where it may, VS Code asks for all tokens after each append, and never again for a range.
    semanticTokensProvider: { legend: { tokenTypes: [...TOKEN_TYPES], tokenModifiers: [] }, range: true, full: !isOwn },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    // These run commands of our own client.
    ...(isOwn && { codeLensProvider: {}, codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] } }),
  };
}

// Features answer for a client with every capability. These remove what a client has not declared, and keep the facts.

export async function asPlainText(hover: Hover): Promise<Hover> {
  if (!MarkupContent.is(hover.contents)) return hover;
  const { lexer } = await import('marked');
  const blocks = lexer(hover.contents.value).filter(({ type }) => type !== 'space');
  return { ...hover, contents: { kind: 'plaintext', value: blocks.map(wordsOf).join('\n\n') } };
}

/** Only an extension of the lexer makes other tokens. */
const isBuiltIn = (token: Token): token is MarkedToken => 'raw' in token;

function wordsOf(token: Token): string {
  if (!isBuiltIn(token)) return '';
  if (token.type === 'br') return '\n';
  if (token.type === 'list') return token.items.map((item) => `- ${wordsOf(item)}`).join('\n');
  if ('tokens' in token && token.tokens) return token.tokens.map(wordsOf).join('');
  // A backtick is the one sign that `escapeMarkdown` writes as an entity.
  if (token.type === 'text') return token.text.replaceAll('&#96;', '`');
  return 'text' in token ? token.text : token.raw.trim();
}

/** Its related places become lines of its message. */
export function withoutRelated({ relatedInformation = [], ...diagnostic }: Diagnostic, uri: string): Diagnostic {
  const lines = relatedInformation.map(({ location, message }) => {
    const file = location.uri === uri ? '' : `${nameOf(location.uri)}, `;
    return `${file}${lineLabel(location.range.start.line)}: ${message}`;
  });
  return { ...diagnostic, message: [diagnostic.message, ...lines].join('\n') };
}

/** For a client that lists no kinds of symbol, and so knows only those up to `Array`. */
export function withFirstKinds({ kind, children = [], ...symbol }: DocumentSymbol): DocumentSymbol {
  return {
    ...symbol,
    kind: kind > SymbolKind.Array ? SymbolKind.Constant : kind,
    children: children.map(withFirstKinds),
  };
}
