import type { Colour } from './values.ts';

/** The part of a CSS style that can hide text. Lengths are in pixels, and NaN where they are automatic. */
export interface Style {
  display: string;
  visible: boolean | 'inherit';
  contentHidden: boolean;
  opacity: number;
  filterOpacity: number;
  /** `pixels + share * the parent's size`. */
  fontSize: { pixels: number; share: number } | undefined;
  flatLines: boolean | undefined;
  colour: Colour | 'inherit' | undefined;
  fill: Colour | 'inherit' | undefined;
  outlined: boolean | undefined;
  background: Colour | undefined;
  backgroundImage: boolean;
  width: number;
  height: number;
  maxWidth: number;
  maxHeight: number;
  minWidth: number;
  minHeight: number;
  paddingBottom: number;
  clipsX: boolean;
  clipsY: boolean;
  position: string;
  left: number;
  right: number;
  top: number;
  bottom: number;
  marginLeft: number;
  marginTop: number;
  indent: number | undefined;
  clipped: boolean;
  clippedByPath: boolean;
  transformedAway: boolean;
  scale: number;
}

export interface Declaration {
  changes: { field: string; value: unknown }[];
  important: boolean;
}

/** A rule of a style sheet, for one of its selectors. */
export interface Rule {
  declarations: Declaration[];
  screens: number;
  specificity: number;
}

/** Nothing is seen this many pixels beyond the edge, or with less opacity than this. */
export const FAR = 500;
export const FAINT = 0.1;

const AUTO = Number.NaN;

/** What is undefined is inherited. Every style has every field, so that V8 sees one shape. */
export function defaultStyle(): Style {
  return {
    display: '',
    visible: 'inherit',
    contentHidden: false,
    opacity: 1,
    filterOpacity: 1,
    fontSize: undefined,
    flatLines: undefined,
    colour: undefined,
    fill: undefined,
    outlined: undefined,
    background: undefined,
    backgroundImage: false,
    width: AUTO,
    height: AUTO,
    maxWidth: AUTO,
    maxHeight: AUTO,
    minWidth: AUTO,
    minHeight: AUTO,
    paddingBottom: AUTO,
    clipsX: false,
    clipsY: false,
    position: 'static',
    left: AUTO,
    right: AUTO,
    top: AUTO,
    bottom: AUTO,
    marginLeft: AUTO,
    marginTop: AUTO,
    indent: undefined,
    clipped: false,
    clippedByPath: false,
    transformedAway: false,
    scale: 1,
  };
}
