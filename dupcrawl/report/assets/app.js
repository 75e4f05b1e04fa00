// Starts the report, and shows what the address names.

/** Each view, and the tab that it belongs to. */
const VIEWS = {
  overview: [overviewView, "overview"],
  causes: [causesView, "causes"],
  cause: [causeView, "causes"],
  plan: [planView, "plan"],
  review: [reviewView, "review"],
  clusters: [clustersView, "clusters"],
  cluster: [clusterView, "clusters"],
  group: [groupView, "clusters"],
  pages: [pagesView, "pages"],
  compare: [compareView, "pages"],
  passages: [passagesView, "passages"],
  parameters: [parametersView, "parameters"],
  passage: [passageView, "passages"],
  findings: [findingsView, "findings"],
};

function show() {
  const view = `${address.view} ${address.get("id")}`;
  const isReturn = history.state != null;
  if (!isReturn) markEntry(view === shown.view);
  const page = address.get("page") && audit.pageOf(address.get("page"));
  const isOtherAddress = shown.address !== addressWith({ page: null });
  // Closing gives the focus back to the view, where it can be noted.
  if (!page || isOtherAddress) byId("details").close();
  if (isOtherAddress) showView(view, isReturn);
  Object.assign(shown, { view, hash: addressWith({}), address: addressWith({ page: null }), entry: history.state });
  if (page) showDetails(page);
}

function showView(view, isReturn) {
  const [draw, tab] = named(VIEWS, address.view) ?? VIEWS.overview;
  notePlace();
  keepingFocus(() => fill(byId("view"), draw()));
  for (const link of byId("tabs").children) link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  if (!shown.view) return;
  if (shown.view !== view) takePlace(isReturn ? places.get(addressWith({ page: null })) : undefined);
  catchFocus();
}

function showDetails(page) {
  const details = byId("details");
  fill(details, pageDetails(page));
  if (details.open) details.querySelector("button").focus();
  else details.showModal();
  details.scrollTop = 0;
}

/** When the control with the focus is gone, the keyboard goes on from the view and not from the top. */
function catchFocus() {
  if (!document.activeElement.closest("#view, .top")) byId("view").focus({ preventScroll: true });
}

/** Without this, a cluster of noindex or canonicalised pages would be called unhandled for no visible reason. */
function siteWideAlert(finding) {
  const link = h("a", { href: causeAddress(finding.cause) }, "See the fix");
  return h(
    "p.alert.bad",
    h("b", `${detailOf(finding)} `),
    "Clusters and findings are judged as if that fault were fixed. ",
    link,
  );
}

function drawFrame() {
  const { summary, options } = audit;
  const tab = (name) => h("a", { href: `#${name}` }, capitalised(name), audit[name] && h("small", number(totalOf(name))));
  const optional = [audit.passageCount && "passages", audit.parameter_count && "parameters"].filter(Boolean);
  fill(byId("tabs"), [["overview", "causes"].map(tab), planTabs(), ["clusters", "pages", ...optional, "findings"].map(tab)]);
  fill(
    byId("alerts"),
    !summary.complete && h("p.alert.warn", { role: "alert" }, h("b", "This audit is incomplete. "), audit.problem),
    summary.truncated && h("p.alert.info", h("b", "Only a part of the site was audited. "), "There may be more."),
    !audit.is_whole && h("p.alert.info", h("b", "This report lists only some of the rows. "), rowsLeftOut()),
    audit.findings.filter(({ code }) => code.startsWith("site_")).map(siteWideAlert),
  );
  const [crawled, audited] = [audit.crawled ?? audit.date, audit.date].map(longDayOf);
  const when = crawled === audited ? audited : `${audited}, from a crawl of ${crawled}`;
  fill(document.querySelector(".brand small"), "Duplicate content audit, ", h("time", when));
  const date = new Date(audit.date).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  fill(
    byId("small-print"),
    h(
      "p",
      `Near duplicates have ${options.min_words} words or more, and are `,
      `${likeness(options.threshold)} alike word for word `,
      `or share ${likeness(options.jaccard_threshold)} of their five-word sequences. Duplicates cause no penalty, and a `,
      "canonical is only a hint. Use the threshold to set priorities, and treat the page to keep as a suggestion.",
    ),
    h("p", `Made by dupcrawl ${audit.version} on ${date}.`),
  );
}

function listen() {
  const details = byId("details");
  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  details.addEventListener("close", () => {
    if (details.open) return;
    if (address.get("page")) leavePanel();
    catchFocus();
  });
  details.addEventListener("click", (event) => event.target === details && details.close());
  byId("skip").addEventListener("click", () => byId("view").focus());
  byId("theme").addEventListener("click", switchTheme);
  addEventListener("keydown", (event) => {
    const search = document.querySelector("input[type=search]");
    if (event.key === "/" && search && event.target !== search && !details.open) {
      event.preventDefault();
      search.focus();
    }
  });
}

restoreTheme();
const audit = await loadAudit();
drawFrame();
listen();
listenForPrinting();
show();
