"""Values as CSV cells."""

_STARTS_A_FORMULA = tuple("=+-@\t\r\n＝＋－＠")
_EXCEL_CELL = 32_000
"""Excel spills what is past 32,767 characters into the next row."""


def cell(value: object) -> object:
    """A spreadsheet shows the result as it is, and never runs it."""
    if type(value) is str:
        is_formula = value.startswith(_STARTS_A_FORMULA) or value[:20].lstrip().startswith(_STARTS_A_FORMULA)
        return f"'{value}" if is_formula else value
    if type(value) is bool:
        return "true" if value else "false"
    if type(value) is list:
        return cell(",".join(value))
    return "" if value is None else value


def excel_cell(value: object) -> object:
    if type(value) is str and len(value) > _EXCEL_CELL // 2:
        # Excel counts UTF-16 units.
        units = value.encode("utf-16-le", "replace")
        if len(units) > 2 * _EXCEL_CELL:
            value = units[: 2 * _EXCEL_CELL].decode("utf-16-le", "ignore") + " […]"
    return cell(value)
