"""The ids of the causes of duplicates. Users put them into tickets, so the recipe must not change."""

from dupcrawl.model.causes import Cause, CauseKind
from dupcrawl.model.tables import cause_id

_NAMED_BY_THE_TEXT = (CauseKind.FACETS, CauseKind.SWAPPED_WORDS, CauseKind.INTERNAL_ROUTES)
"""Their patterns change from run to run while the job stays the same, so ids leave them out."""
_KINDS_WITH_WORD = {
    "redirect_to_https": "scheme",
    "redirect_host": "www",
    "redirect_case": "letter_case",
    "redirect_to_folder": "index_file",
    "redirect_form": "trailing_slash other_spelling url_ending",
    "redirect_to_keeper": "same_text",
    "join_hosts": "hosts",
    "canonical_to_one_order": "parameter_order",
    "canonical_to_one_value": "parameter_values",
    "canonical_to_one_folder": "parallel_folders",
    "canonical_without_parameters": "parameters",
    "canonical_to_shorter_path": "path_prefix path_part path_ending",
    "canonical_to_unfiltered": "facets",
    "canonical_to_the_list": "first_page",
    "canonical_to_current_version": "versions",
    "canonical_to_desktop": "mobile_pages",
    "sessions_in_cookies": "session_ids",
    "noindex": "utility_pages",
    "drop_attachment_pages": "attachment_pages",
    "excerpts_or_noindex": "archives",
    "excerpts": "lists_in_full",
    "set_lists_apart": "same_items",
    "link_languages": "locale_folders",
    "link_regions": "regional_copies",
    "translate": "untranslated",
    "end_the_list": "repeating_list",
    "merge_or_rewrite": "near_text",
    "rewrite_or_merge": "swapped_words swapped_numbers",
    "describe_each": "shared_description",
    "canonical_header": "pdf_copies",
    "canonical_header_if_superseded": "similar_pdfs",
}
"""The second word of each kind's ids. It has no other meaning, and a new kind needs none."""
_WORD_OF_KIND = {CauseKind(kind): word for word, kinds in _KINDS_WITH_WORD.items() for kind in kinds.split()}


def id_of_cause(cause: Cause, subject: str, first_url: str) -> str:
    key = [subject]
    for part in (cause,) if cause.kind is CauseKind.MISSING_CANONICAL else (cause, *cause.also):
        key += part.kind, "redirect_to_longer_path" if part.is_reversed else _WORD_OF_KIND.get(part.kind, "")
        if part.kind not in _NAMED_BY_THE_TEXT:
            key += part.pattern
    if cause.kind is CauseKind.SWAPPED_WORDS and cause.pattern:
        key.append(first_url)
    return cause_id(*key)
