/** A file imported `with { loader: 'text' }`. The suffix keeps TypeScript from compiling it. */
declare module '*?text' {
  const text: string;
  export default text;
}
