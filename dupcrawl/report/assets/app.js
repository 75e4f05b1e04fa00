// Starts the report, and shows what the address names.

/** Each view, and the tab that it belongs to. */
const VIEWS = {
  overview: [overviewView, "overview"],
  clusters: [clustersView, "clusters"],
  cluster: [clusterView, "clusters"],
  group: [groupView, "clusters"],
  pages: [pagesView, "pages"],
  compare: [compareView, "pages"],
  findings: [findingsView, "findings"],
};

const shown = { view: null, address: null };

function show() {
  const page = address.get("page") && audit.pageOf(address.get("page"));
  const details = byId("details");
  if (!page) details.close();
  if (shown.address !== addressWith({ page: null })) showView();
  if (page) {
    fill(details, pageDetails(page));
    if (details.open) details.querySelector("button").focus();
    else details.showModal();
    details.scrollTop = 0;
  }
}

function showView() {
  const [draw, tab] = named(VIEWS, address.view) ?? VIEWS.overview;
  const view = `${address.view} ${address.get("id")}`;
  keepingFocus(() => fill(byId("view"), draw()));
  for (const link of byId("tabs").children) link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  if (shown.view && shown.view !== view) {
    scrollTo(0, 0);
    if (!byId("tabs").contains(document.activeElement)) byId("view").focus({ preventScroll: true });
  }
  Object.assign(shown, { view, address: addressWith({ page: null }) });
}

/** Without this, a cluster of noindex or canonicalised pages would be called unhandled for no visible reason. */
function siteWideAlert(finding) {
  const link = h("a", { href: addressOf("findings", { code: finding.code }) }, "See the fix");
  return h(
    "p.alert.bad",
    h("b", `${detailOf(finding)} `),
    "Clusters and findings are judged without that signal. ",
    link,
  );
}

function drawFrame() {
  const { summary, options } = audit;
  const tabs = { overview: null, clusters: summary.clusters, pages: summary.pages, findings: audit.findings.length };
  const tab = ([name, count]) =>
    h("a", { href: `#${name}` }, capitalised(name), count != null && h("small", number(count)));
  fill(byId("tabs"), Object.entries(tabs).map(tab));
  fill(
    byId("alerts"),
    !summary.complete && h("p.alert.warn", { role: "alert" }, h("b", "This audit is incomplete. "), summary.problem),
    summary.truncated && h("p.alert.info", h("b", "Only a part of the site was audited. "), "There may be more."),
    audit.findings.filter(({ code }) => code.startsWith("site_")).map(siteWideAlert),
  );
  const date = new Date(audit.date).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  fill(
    byId("small-print"),
    h(
      "p",
      `Near duplicates have ${options.min_words} words or more, and are `,
      `${likeness(options.threshold)} alike word for word `,
      `or share ${likeness(options.jaccard_threshold)} of their five-word runs. Duplicates are no penalty and a `,
      "canonical is a hint: the threshold is a line for triage, and the keeper is a suggestion.",
    ),
    h("p", `Made by dupcrawl ${audit.version} on ${date}.`),
  );
}

function listen() {
  const details = byId("details");
  addEventListener("hashchange", show);
  details.addEventListener("close", () => !details.open && address.get("page") && go({ page: null }));
  details.addEventListener("click", (event) => event.target === details && details.close());
  byId("skip").addEventListener("click", () => byId("view").focus());
  byId("theme").addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
  });
  addEventListener("keydown", (event) => {
    const search = document.querySelector("input[type=search]");
    if (event.key === "/" && search && event.target !== search && !details.open) {
      event.preventDefault();
      search.focus();
    }
  });
}

const audit = await loadAudit();
drawFrame();
listen();
show();
