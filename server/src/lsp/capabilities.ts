import {
  CodeActionKind,
  PositionEncodingKind,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { TOKEN_TYPES } from '../features/tokens/legend';
import type { ClientTraits } from './client-traits';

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
