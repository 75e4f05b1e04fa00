"""Recognises a title or a heading that says "not found"."""

import re

_SUBJECT = r"(?:page|file|product|item|article|post|content|url|resource)"
_PHRASES = (
    rf"(?:(?:this|that|the) )?{_SUBJECT} (?:you(?: are|['’]re| were) looking for |you requested )?"
    r"(?:(?:was |is )?not found|(?:could not|couldn['’]t|cannot|can['’]t) be found|does(?: not|n['’]t) exist)",
    "not found",
    "(?:seite |produkt |artikel )(?:wurde )?nicht gefunden",
    "(?:page|produit) (?:introuvable|non trouvée?)",
    "(?:página|producto|produto) (?:no|não) encontrad[ao]",
    "(?:pagina|prodotto) non trovat[ao]",
    "pagina niet gevonden",
    "nie znaleziono strony|strona nie (?:została znaleziona|istnieje)",
    "sidan (?:hittades inte|kunde inte hittas)",
    "stránka nenalezena",
    "sayfa bulunamadı",
    "страница не найдена",
    "(?:お探しの)?ページ[がは]見つかりません(?:でした)?",
    "[页頁]面(?:未找到|不存在)|找不到[页頁]面",
    "페이지를 찾을 수 없습니다",
    "الصفحة غير موجودة",
)
_CODE = r"(?:error )?404(?: error)?"
_NOTICE = re.compile(
    rf"(?:oops\W*|sorry\W*)?(?:{_CODE}\W*)?(?:{'|'.join(_PHRASES)})\W*(?:404\W*)?|{_CODE}", re.IGNORECASE
)
_SEPARATOR = re.compile(r" [|–—·:»-]+ |｜")


def says_not_found(title: str | None) -> bool:
    """The site's name may stand before it or after it. A bare 404 counts only at the start: it may be a model."""
    first, *others = _SEPARATOR.split(title or "")
    return any(map(_NOTICE.fullmatch, (first, *(part for part in others if part != "404"))))
