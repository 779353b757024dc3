import type { CSSResult, LitElement } from "lit";

/** Adds styles to an element that has already been rendered. */
export function adopt({ shadowRoot }: LitElement, ...styles: CSSResult[]): void {
  const sheets = styles.flatMap(({ styleSheet }) => styleSheet ?? []);
  if (shadowRoot) shadowRoot.adoptedStyleSheets = [...shadowRoot.adoptedStyleSheets, ...sheets];
}
