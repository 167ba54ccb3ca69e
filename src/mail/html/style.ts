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
  /** Of a shadow or stroke, which can show letters that have no colour of their own. */
  outline: Colour | undefined;
  background: Colour | 'ink' | undefined;
  backgroundImage: Colour | undefined;
  width: number;
  height: number;
  maxWidth: number;
  maxHeight: number;
  minWidth: number;
  minHeight: number;
  paddingBottom: number;
  paddingLeft: number;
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
  transform: { x: number; y: number; scale: number } | undefined;
  zoom: number;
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
    outline: undefined,
    background: undefined,
    backgroundImage: undefined,
    width: AUTO,
    height: AUTO,
    maxWidth: AUTO,
    maxHeight: AUTO,
    minWidth: AUTO,
    minHeight: AUTO,
    paddingBottom: AUTO,
    paddingLeft: AUTO,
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
    transform: undefined,
    zoom: 1,
  };
}
