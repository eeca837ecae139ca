"""The columns of an order history, under the headers that people give them."""

from __future__ import annotations

from collections.abc import Mapping

import polars as pl

from haggler.errors import InputError, suggest
from haggler.tables import Reading, Table, fold
from haggler.tables.cells import some_rows

_HEADERS = {
    "supplier": "vendor, supplier name, vendor name, seller, 供应商, 供应商名称, 供货商, 供應商,"
    " 厂商, lieferant, fournisseur, proveedor",
    "item": "item description, product, product name, item name, material, part, article, sku,"
    " 物料, 物料名称, 品名, 商品, 商品名称, 产品, 产品名称, 物品, 货品, artikel",
    "order": "order no, order number, order id, po, po no, po number, purchase order, 订单号,"
    " 订单编号, 采购单号",
    "ordered": "order date, date ordered, ordered on, po date, purchase date, 下单日期, 订单日期,"
    " 订购日期, 订货日期, 采购日期, bestelldatum",
    "due": "due date, date due, promised, promised date, scheduled delivery date,"
    " expected delivery date, 交期, 约定交期, 应交日期, 到期日, 计划交货日期, 约定交货日期,"
    " 承诺交期, 应到日期, liefertermin",
    "delivered": "actual delivery date, delivered date, date delivered, delivered on,"
    " delivered to client date, delivered to customer date, actual delivery, receipt date,"
    " goods receipt date, delivery date, date received, received date,"
    " 实际交货日期, 实际到货日期, 到货日期,"
    " 收货日期, 交货日期, 交付日期, lieferdatum",
    "quantity": "qty, quantity ordered, ordered quantity, order quantity, qty ordered,"
    " line item quantity, 数量, 订购数量, 订货数量, 订单数量, 采购数量, menge",
    "received": "quantity received, received quantity, qty received, received qty,"
    " quantity delivered, delivered quantity, 实收数量, 收货数量, 到货数量, 入库数量, 实收",
    "unit price": "price per unit, unit cost, price, 单价, 采购单价, 价格, einzelpreis, stückpreis",
    "currency": "币种, 货币, währung",
    "value": "line value, line item value, line total, 金额",
    "outcome": "result, emotion, 结果, 合作结果, 交易结果, ergebnis",
}
HEADERS = {role: (role, *map(str.strip, others.split(","))) for role, others in _HEADERS.items()}
DATES = ("ordered", "due", "delivered")
NUMBERS = ("quantity", "received", "unit price", "value")

_GOOD = "good positive success successful ok yes y true 1 pass gut 好 良好 成功 满意 合格 是"
_BAD = (
    "bad negative failure failed fail poor no n false 0 schlecht 差 坏 不好 失败 不满意 不合格 否"
)
_OUTCOMES = dict.fromkeys(_GOOD.split(), True) | dict.fromkeys(_BAD.split(), False)


def checked_mapping(columns: Mapping[str, str] | None) -> dict[str, str]:
    roles = {fold(role): role for role in HEADERS} | {"price": "unit price"}
    for role in columns or {}:
        if fold(role) not in roles:
            raise InputError(
                f"--column takes ROLE=HEADER, and {role!r} is no role. {suggest(role, HEADERS)}"
            )
    return {roles[fold(role)]: header for role, header in (columns or {}).items()}


def expected_headers(mapping: Mapping[str, str]) -> list[str]:
    return [*mapping.values(), *(name for names in HEADERS.values() for name in names)]


def find_columns(table: Table, mapping: Mapping[str, str]) -> dict[str, str]:
    """The header for each role that the table has. A header mapped to "" is not used."""
    mapped = {role: header and table.column(header) for role, header in mapping.items()}
    found = {}
    for role, names in HEADERS.items():
        header = mapped[role] if role in mapped else table.find(*names)
        if header and (role in mapped or header not in mapped.values()):
            found[role] = header
    if "delivered" in found and "due" not in found and "due" not in mapped:
        # Beside an actual delivery date, a plain "delivery date" is the promised one.
        promised = table.find("delivery date", "交货日期", "交付日期")
        if promised and promised not in found.values():
            found["due"] = promised
    if "supplier" not in found:
        raise InputError(
            f"{table.name}: no column is named 'supplier'. Say which one holds the suppliers' "
            f"names with --column supplier=HEADER. {table.suggest('supplier')}"
        )
    return found


def read_outcome(word: object) -> bool | None:
    text = str(word).strip().removesuffix(".0")
    return False if text == "-1" else _OUTCOMES.get(fold(text))


def read_outcomes(table: Table, header: str) -> Reading:
    cells = table.text(header)
    words = {word: read_outcome(word) for word in cells.drop_nulls().unique()}
    good = [word for word, outcome in words.items() if outcome]
    known = [word for word, outcome in words.items() if outcome is not None]
    values = pl.select(pl.when(cells.is_in(known)).then(cells.is_in(good))).to_series()
    return table.reading(header, values, "good or bad")


def named_rows(table: Table, header: str) -> tuple[Table, list[str]]:
    """The rows that name a supplier, and a note on those that do not."""
    named = table.text(header).is_not_null()
    if not named.any():
        raise InputError(f"{table.name}: no row names a supplier. Fill in the column {header!r}.")
    if named.all():
        return table, list(table.notes)
    return table.filter(named), [*table.notes, *count_rows(table, ~named, "no supplier")]


def count_rows(table: Table, odd: pl.Series, fault: str, result: str = "left out") -> list[str]:
    rows = table.rows.filter(odd)
    if rows.is_empty():
        return []
    counted = "1 row has" if len(rows) == 1 else f"{len(rows):,} rows have"
    return [f"{table.name}: {counted} {fault} ({some_rows(rows)}): {result}."]
