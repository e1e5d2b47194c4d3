"""The demo's two tables."""

from sqlalchemy import REAL, Column, Date, ForeignKey, Index, Integer, MetaData, Numeric, Table, Text

metadata = MetaData()

# PostgreSQL's REAL would lose cents in a sum; SQLite's NUMERIC would store 100.0 as an integer.
Amount = REAL[float]().with_variant(Numeric(14, 2), "postgresql")

clients = Table(
    "clientes",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("nome_razao_social", Text, nullable=False),
    Column("cnpj_cpf", Text, nullable=False),
    Column("email_contato", Text),
    Column("telefone_contato", Text),
    Column("data_cadastro", Date, nullable=False),
)

operations = Table(
    "operacoes_logisticas",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("codigo_operacao", Text, nullable=False),
    Column("tipo", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("cliente_id", Integer, ForeignKey("clientes.id"), nullable=False),
    Column("data_emissao", Date, nullable=False),
    Column("data_previsao_entrega", Date),
    Column("data_entrega_realizada", Date),
    Column("uf_coleta", Text),
    Column("cidade_coleta", Text),
    Column("uf_destino", Text),
    Column("cidade_destino", Text),
    Column("peso_kg", Amount),
    Column("quantidade_volumes", Integer),
    Column("valor_mercadoria", Amount),
    Column("natureza_carga", Text),
    Column("valor_frete", Amount),
    Column("valor_seguro", Amount),
    Column("codigo_rastreio", Text),
    Column("observacoes", Text),
    Index("ix_operacoes_codigo", "codigo_operacao", unique=True),
    Index("ix_operacoes_cliente", "cliente_id"),
    Index("ix_operacoes_status_cliente", "status", "cliente_id"),
    Index("ix_operacoes_emissao", "data_emissao"),
)
