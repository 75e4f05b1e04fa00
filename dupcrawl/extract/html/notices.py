"""The sentences with which sites say that a page's content is withheld, has expired or is not there yet.

Each pattern is matched from the start of a sentence, so a text that speaks of such a notice does not match.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from dupcrawl.model.stand_ins import StandIn

_THIS_TEXT = r"(?:this|the(?: full| rest of (?:this|the))?) (?:\w+ )?(?:post|article|story|content|page|lesson|video)"
_JOIN = r"(?:subscribe|(?:log|sign) ?(?:in|up)|register|become a (?:\w+ )?(?:member|subscriber)|upgrade(?: to paid)?)"
_OFFER = (
    r"(?:job|position|vacancy|role|listing|advert(?:isement)?|ad|offer|deal|property|posting|auction|item|product"
    r"|vehicle|opportunity)(?: (?:post(?:ing)?|listing|ad|offer|opening))?"
)
_ITEMS = r"(?:products?|items|posts|articles|entries|listings)"
_AGE = r"(?:1[689]|2[01])"
_PHRASES = {
    StandIn.TEASER: (
        rf"{_JOIN}(?: now| today| for free| or [\w ]{{3,25}}?)? to (?:(?:continue|keep) reading|read(?: on)?\W*$"
        rf"|(?:read|view|unlock|access|see) {_THIS_TEXT})",
        rf"to (?:(?:continue|keep) reading|(?:read|view|access) {_THIS_TEXT})[\w ]{{0,20}},? "
        rf"(?:please |you must )?{_JOIN}",
        rf"{_THIS_TEXT} is (?:only |exclusively )?(?:for|available (?:only )?(?:to|for)|reserved for|restricted to"
        r"|exclusive to) (?:\w+ ){0,2}(?:subscribers|members|registered users|logged.in users)",
        rf"you (?:must|need to) be (?:logged in|signed in|a (?:\w+ )?(?:member|subscriber)) to \w+ {_THIS_TEXT}",
        r"(?:subscribers?|members?)[- ]only (?:content|post|article)\W*$",
        r"diese[rs]? (?:artikel|beitrag|inhalt) ist (?:nur |exklusiv )für (?:\w+ )?(?:abonnent|mitglied)",
        r"(?:jetzt )?(?:abonnieren|anmelden)(?: sie)?(?: sich)?,? (?:um|und) weiter(?:zu)?lesen",
        r"(?:cet article|ce contenu|la suite) est réservée? aux (?:abonné|membre)|abonnez-vous pour lire",
        r"(?:este )?(?:contenido|artículo|conteúdo) (?:es |é )?exclusivo para (?:suscriptores|assinantes)",
        r"suscríbete para (?:seguir|continuar) leyendo|assine para continuar lendo",
        r"abbonati per (?:continuare a )?leggere",
        r"(?:questo )?(?:articolo|contenuto) (?:è )?riservato agli abbonati",
        r"dit artikel is (?:alleen|exclusief) voor (?:abonnees|leden)",
        r"この記事は(?:有料)?会員限定",
    ),
    StandIn.AGE: (
        rf"are you (?:over |at least |aged )?(?:{_AGE}\b(?:\+| years?| or| and|\W*$)"
        r"|of legal (?:\w+ )?age|old enough to enter)",
        rf"you must be (?:over |at least )?(?:{_AGE}\b|of legal)[\w +]{{0,40}} to (?:enter|access|visit|view|continue)",
        r"(?:verify|confirm) (?:your age|that you are (?:over|at least|of legal))|age (?:verification|check)\W*$",
        r"enter your (?:date of birth|birth ?date) to (?:enter|continue)",
        rf"(?:bist du|sind sie) (?:schon |bereits |mindestens |über )?(?:{_AGE} jahre|{_AGE}\W*$|volljährig)",
        rf"avez-vous (?:plus de |au moins )?{_AGE} ans|(?:eres|es usted) mayor de (?:edad|{_AGE})",
        rf"hai (?:almeno|più di) {_AGE} anni|sei maggiorenne|você tem (?:mais de )?{_AGE} anos|ben je {_AGE} jaar",
        rf"czy masz (?:ukończone )?{_AGE} lat|вам (?:уже )?(?:есть|исполнилось) {_AGE}|(?:あなたは)?{_AGE}歳以上ですか",
    ),
    StandIn.CONSENT: (
        r"before you continue(?: to [\w .]{1,30})?\W*$|bevor (?:sie|du) zu .{1,30} weitergeh|avant d.accéder à",
        r"(?:accept|allow) (?:all |our )?cookies to (?:continue|access|view|enter)",
        r"to (?:continue|access this \w+),? (?:please |you must )?accept (?:all |our )?cookies",
    ),
    StandIn.REGION: (
        r"(?:(?:this|our|the) (?:content|page|(?:web)?site|service|video|store) is )?(?:currently )?"
        r"(?:not |un)(?:currently )?(?:available|accessible) (?:in|from) "
        r"(?:your (?:country|region|location|area)|(?:most )?european countries|the (?:eu|european))",
        r"diese[rs]? (?:inhalt|seite|angebot) ist in (?:ihre|deine)[mr] (?:land|region) (?:leider )?nicht verfügbar",
        r"ce (?:contenu|site) n.est pas disponible dans votre (?:pays|région)",
        r"este (?:contenido|sitio|conteúdo) (?:no|não) está dispon[ií](?:ble|vel) "
        r"(?:en [st]u|no seu|na sua) (?:país|regi)",
        r"questo (?:contenuto|sito) non è disponibile nel tuo paese",
    ),
    StandIn.EXPIRED: (
        rf"(?:(?:this|that|the) )?{_OFFER} (?:you(?: are|'re| were) looking for )?(?:has |is |was )?(?:now |already )?"
        r"(?:(?:been )?(?:expired|filled|removed|withdrawn|deleted|closed|ended)|no longer (?:available|active|open"
        r"|accepting applications|listed|exists))(?: (?:on|and|or|by) .*)?\W*$",
        r"(?:we are )?no longer accepting applications|applications (?:for this \w+ )?(?:have|are) (?:now )?closed",
        r"(?:diese[rs]?|die|das) (?:stelle\w*|anzeige|angebot|inserat|job|artikel|produkt) (?:ist|wurde) "
        r"(?:leider |bereits )?"
        r"(?:abgelaufen|besetzt|deaktiviert|nicht mehr (?:verfügbar|aktiv|online|aktuell))",
        r"(?:cette (?:offre|annonce)(?: d.emploi)?|ce (?:poste|produit)) (?:a expiré|(?:est|a été) (?:expiré|pourvu)"
        r"|n.est plus (?:disponible|en ligne|d.actualité))",
        r"est[ae] (?:oferta(?: de empleo)?|an[uú]ncio|vacante|vaga|produc?to) (?:ha (?:caducado|expirado)|expirou"
        r"|(?:ya no|já não|não) está (?:mais )?dispon[ií](?:ble|vel))",
        r"quest[oa'] ?(?:annuncio|offerta|prodotto) (?:è scadut[oa]|non è più disponibile)",
        r"deze (?:vacature|advertentie|aanbieding) is (?:helaas )?(?:verlopen|vervuld|gesloten|niet meer beschikbaar)",
        r"(?:t[ao] )?(?:oferta|ogłoszenie) (?:wygasł[ao]|jest (?:już )?nieaktualn[ae])",
        r"объявление (?:снято с публикации|неактивно)|вакансия (?:в архиве|закрыта)",
        r"この求人[はの](?:掲載|募集)[がはを]?終了|[该此]职位已(?:过期|下线|关闭)",
    ),
    StandIn.EMPTY_LIST: (
        rf"(?:there are )?(?:currently )?no {_ITEMS}(?: (?:were|was|have been))?(?: (?:found|available|yet|here"
        r"|to (?:list|show|display)))*(?: matching (?:your|the) selection| (?:in|with|under) this \w+)?(?: yet)?\W*$",
        r"we (?:can't|cannot|couldn't) find (?:any )?products matching",
        r"this (?:category|collection) is (?:currently )?empty",
        r"(?:es wurden )?keine (?:produkte|artikel|beiträge) (?:gefunden|vorhanden|in dieser kategorie)",
        r"aucun (?:produit|article) (?:trouvé|disponible|ne correspond|dans cette)",
        r"no (?:hay|se (?:han encontrado|encontraron)) productos|nenhum produto (?:foi )?encontrado",
        r"nessun prodotto (?:trovato|disponibile)|non è stato trovato nessun prodotto|geen producten gevonden",
        r"nie znaleziono produktów|brak produktów w tej|в этой категории нет товаров|商品が見つかりません",
    ),
}
_LEAD_IN = r"\W*(?:(?:(?:we(?:'re| are) )?sorry|unfortunately|oops|please|but|bitte|désolé|lo sentimos)\W+){0,3}"
_NOTICE = re.compile(
    _LEAD_IN + f"(?:{'|'.join(f'(?P<{kind}>' + '|'.join(phrases) + ')' for kind, phrases in _PHRASES.items())})"
)
_SENTENCE_END = re.compile(r"[.!?] |[。！？]| [|–—] ")
_LONGEST_NOTICE = 400
"""In characters. A longer paragraph is the page's own text."""


def notices_in(blocks: Iterable[str]) -> dict[StandIn, str]:
    """The first block that gives each kind of notice."""
    found: dict[StandIn, str] = {}
    for block in blocks:
        if len(block) <= _LONGEST_NOTICE and (kind := _kind_of(block)):
            found.setdefault(kind, block)
    return found


@lru_cache(2000)
def _kind_of(block: str) -> StandIn | None:
    for sentence in _SENTENCE_END.split(block.lower().replace("’", "'")):
        if found := _NOTICE.match(sentence):
            return StandIn(found.lastgroup or "")
    return None
