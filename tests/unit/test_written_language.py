import pytest

from dupcrawl.model.words import normalised_words
from dupcrawl.similarity.body_language import body_language, body_languages

TEXTS = {
    "en": "We ship every order within two working days, and you can send back anything that does not fit you.",
    "de": "Wir verschicken jede Bestellung innerhalb von zwei Werktagen, und Sie können alles zurücksenden.",
    "no": "Vi sender alle bestillinger innen to virkedager, og du kan returnere det som ikke passer uten å betale noe.",
    "hr": "Svaku narudžbu šaljemo u roku od dva dana, a tijekom sljedećeg tjedna možete vratiti što vam ne odgovara.",
    "ms": "Kami menghantar pesanan dalam masa dua hari, dan anda boleh memulangkan barangan secara percuma.",
    "he": "אנחנו שולחים כל הזמנה בתוך שני ימי עבודה, ואפשר להחזיר כל מה שלא מתאים.",
    "ja": "ご注文は二営業日以内に発送いたします。サイズが合わない場合は返品できます。",
    "zh": "我们会在两个工作日内发出每一份订单，如果尺寸不合适，您可以免费退货。",
    "th": "เราจัดส่งทุกคำสั่งซื้อภายในสองวันทำการ และคุณสามารถคืนสินค้าได้",
}


@pytest.mark.parametrize("language", TEXTS)
def test_a_sentence_has_its_language(language):
    assert body_language(normalised_words(TEXTS[language])) == language


@pytest.mark.parametrize("text", ["", "Contact", "Air Max 90", "4711 0815 2048 1024 3141 2718 1618 4096"])
def test_a_label_or_a_row_of_numbers_has_none(text):
    assert body_language(normalised_words(text)) is None


def test_every_word_that_is_sampled_from_a_long_page_is_whole(monkeypatch):
    samples, words = [], normalised_words(f"{TEXTS['de']} " * 200)
    monkeypatch.setattr("dupcrawl.similarity.body_language.written_language", lambda text, **_: samples.append(text))
    body_language(words)
    assert 50 < len(samples[0].split()) < 200 and set(samples[0].split()) <= set(words.split())


def test_a_page_that_is_half_translated_has_two_languages():
    blocks = [normalised_words(TEXTS[language]) for language in ["en"] * 8 + ["de"] * 4]
    assert body_languages("\n".join(blocks)) == {"en", "de"}
