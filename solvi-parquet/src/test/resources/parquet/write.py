"""Writes the samples in this folder. It needs PyArrow."""
from datetime import date, datetime, time, timezone
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq

money = pa.decimal128(9, 2)
evening = datetime(2026, 3, 2, 18)


def write(name, columns, **options):
    pq.write_table(pa.table(columns), name + ".parquet", store_schema=False, write_statistics=False, **options)


def first(value, kind=None):
    return pa.array([value, None, None], kind)


write("types", {
    "applicant": pa.array([{"age": 41, "zip_code": "00420"}, {}, None]),
    "amount": first(Decimal("1250.00"), money),
    "big": first(Decimal("-12345678901234567890.0123456789"), pa.decimal128(38, 10)),
    "rate": first(0.07),
    "ratio": pa.array([0.1, float("nan"), None], pa.float32()),
    "unsigned": first(2**64 - 1, pa.uint64()),
    "text": ["NULL", "", None],
    "vip": first(True),
    "due": first(date(1969, 12, 31)),
    "at": first(evening.replace(microsecond=123456, tzinfo=timezone.utc), pa.timestamp("us", "UTC")),
    "seen": first(evening, pa.timestamp("ns")),
    "hour": first(time(9, 30)),
    "tags": [["a", None], [], None],
    "lines": first([{"sku": "x", "price": Decimal("6.00")}], pa.list_(pa.struct({"sku": pa.string(), "price": money}))),
    "limits": pa.array([[("eu", 1)], [], None], pa.map_(pa.string(), pa.int32())),
    "key": first(UUID(int=2**64 + 2).bytes, pa.uuid()),
    "photo": first(b"\xff\x00"),
    "answers": first({"outcome": "APPROVE", "limit": Decimal("40.10")}),
    "decided_at": first(datetime(2026, 1, 31, 8, tzinfo=timezone.utc), pa.timestamp("ms", "UTC")),
}, store_decimal_as_integer=True)
for codec in "none snappy gzip zstd lz4 brotli".split():
    write(codec, {"amount": list(range(50))}, compression=codec, row_group_size=30, write_page_checksum=True,
          data_page_version="2.0" if codec == "zstd" else "1.0")
write("legacy", {"at": [evening], "seen": [evening], "text": ["Süd".encode()], "amount": ["7.25"], "tags": [["a", "b"]]},
      use_deprecated_int96_timestamps=True, use_compliant_nested_type=False, version="1.0")
write("empty", {"amount": pa.array([], pa.int32())})
