"""Stage 2: small rules that each find one kind of span, such as an amount or a date."""
