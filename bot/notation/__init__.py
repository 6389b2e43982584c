"""Reading what people type: grammars, spellings, known phrases and suggestions."""
