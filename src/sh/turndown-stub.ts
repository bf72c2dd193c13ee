/** Stands in for `turndown`, which just-bash imports for html-to-markdown alone. The lab does not offer that tool. */
export default undefined;
