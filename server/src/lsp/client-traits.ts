import type { InitializeParams } from 'vscode-languageserver';
import { DEFAULT_FOLD_LIMIT } from '../features/editor/folding';
import type { InitializationOptions } from '../protocol/editor';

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
