// Repeated text: the site's split, its passages, and one page's text with them marked.

const PASSAGES_AT_FIRST = 5;
const PASSAGE_FIELDS = ownFields("passage", "words", "pages", "example_url", "excerpt");

function textSplitCard() {
  const { own, repeated, template, is_estimate } = audit.textSplit;
  const total = own + repeated + template;
  if (!total) return null;
  const parts = [
    ["Own text", "good", own],
    ["Repeated text", "warn", repeated],
    [is_estimate ? "Template, from a sample" : "Template", "plain", template],
  ];
  const segment = ([, tone, words]) => words > 0 && h(`i.${tone}`, { style: { flexGrow: words } });
  const line = ([name, tone, words]) =>
    h("li.line", dotted([name, tone]), h("span.faint", counted(words, "word")), h("b", share(words, total)));
  return card("Words on indexable pages", h("div.parted", h("div", parts.map(segment)), h("ul", parts.map(line))));
}

function passagesCard() {
  const first = audit.passages.slice(0, PASSAGES_AT_FIRST);
  if (!first.length) return null;
  const item = ({ excerpt, words, pages, example_url, passage }) =>
    h(
      "li",
      h("p", { dir: "auto" }, excerpt),
      h(
        "p.faint",
        h("a", { href: passageAddress({ passage }) }, `${counted(words, "word")} on ${counted(pages, "page")}`),
        ", such as ",
        urlLink(example_url),
      ),
    );
  const all = audit.passageCount > first.length && h("a.fold", { href: "#passages" }, "More passages");
  return card("Most repeated passages", h("ul.quoted", first.map(item)), all);
}

function passagesView() {
  const { passages, passageCount } = audit;
  const cut = `These are the first ${number(passages.length)} of ${number(passageCount)}; all are in passages.csv.`;
  const excerpt = (row) => [
    h("p", { dir: "auto" }, row.excerpt),
    h("p.onward", h("a", { href: passageAddress(row) }, "Its text and its pages")),
  ];
  return [
    h("h1", "Passages"),
    h("p.lead", defined("passage"), passageCount > passages.length && cut),
    withPassageContents((contents) => listing({
      rows: passages,
      noun: "passage",
      hiddenText: ({ row, passage }) => [passage, contents[row].text, ...urlsOfPassage(contents[row]).map(urlText)].join(" "),
      csv: ["passages", fileFields("passages", PASSAGE_FIELDS)],
      pick: (row) => (location.hash = passageAddress(row)),
      columns: [
        { key: "excerpt", label: "Passage", kind: "text", value: (row) => row.excerpt, cell: excerpt },
        {
          key: "example",
          label: "Example",
          kind: "link",
          value: (row) => row.example_url,
          text: (row) => urlText(row.example_url),
          cell: (row) => urlLink(row.example_url),
        },
        numberColumn("words", "Words", (row) => row.words),
        numberColumn("pages", "Pages", (row) => row.pages),
      ],
    })),
  ];
}

const loadMarked = once(async () => {
  const byRow = Object.entries(await embedded("marked"));
  return new Map(byRow.map(([row, pieces]) => [audit.pages[row].text, pieces]));
});

function markedPiece([text, otherPages, examples]) {
  if (!otherPages) return text;
  const more = otherPages - examples.length;
  const links = examples.map((row, place) => [place > 0 && ", ", urlLink(audit.pages[row].url)]);
  return [h("mark.warn", text), h("span.elsewhere", "Also on ", links, more > 0 && ` and ${number(more)} more`)];
}

function repeatedSection(page) {
  if (!page.repeated_share) return null;
  const body = h("div");
  loadMarked().then((marked) => {
    const pieces = marked.get(page.text);
    const why = "The report has no room for this page's whole text with its passages marked.";
    fill(body, pieces ? h("p.marked", { dir: "auto" }, pieces.map(markedPiece)) : [passagesOfPage(page), leftOut([page], why)]);
  });
  return h("section", h("h3", `Repeated text: ${likeness(page.repeated_share)} of its words`), body);
}
