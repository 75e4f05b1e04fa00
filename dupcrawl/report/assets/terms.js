// The words that a client may not know. Each is explained where a view or a printed section first uses it.

const TERMS = {
  cluster: ["A ", "cluster", " is a group of pages with the same or nearly the same main text."],
  unresolved: ["A cluster is ", "unresolved", " while its pages compete with each other in search results."],
  keeper: ["The ", "keeper", " is the one of several duplicates that should stay in search results."],
  cause: ["A ", "cause", " is one thing to change on the site, such as a template or a sitemap."],
  finding: ["A ", "finding", " is one fault on one URL. One cause often explains many findings."],
  plan: ["The ", "plan", " is the list of redirects, canonicals and sitemap changes that are ready to deploy."],
  passage: ["A ", "passage", " is a run of 20 or more words that is on several pages."],
};

/** @param {...(keyof typeof TERMS)} terms */
function defined(...terms) {
  return terms.map((term) => {
    const [before, word, after] = TERMS[term];
    return [before, h("dfn", word), `${after} `];
  });
}
