-- A firm with many habits at once, in SQL that both engines take.
CREATE TABLE vendedores (id INTEGER PRIMARY KEY, nome TEXT, deleted_at TIMESTAMP);
INSERT INTO vendedores VALUES (1, 'Iara Lemos', NULL), (2, 'Davi Rangel', '2025-02-01 10:00:00');

CREATE TABLE notas (
    id INTEGER PRIMARY KEY, vendedor_id INTEGER, emissao TEXT, valor_centavos INTEGER, cidade TEXT,
    data_pagamento DATE, excluido TEXT
);
CREATE INDEX notas_por_emissao ON notas (emissao);
INSERT INTO notas VALUES
    (1, 1, '20241210', 10000, 'Maringá', '2025-01-05', 'N'), (2, 2, '20250115', 25050, 'MARINGA ', '1900-01-01', 'N'),
    (3, NULL, '20250301', 40000, 'Toledo', NULL, 'N'), (4, 1, '20250302', 900000, 'Toledo', '2025-03-03', 'S'),
    (5, 1, '        ', 500, 'maringá', '1900-01-01', 'N');
CREATE TABLE itens_nota (id INTEGER PRIMARY KEY, nota_id INTEGER REFERENCES notas (id), quantidade INTEGER);
INSERT INTO itens_nota VALUES (1, 1, 2), (2, 3, 5), (3, 4, 70);

CREATE TABLE chamados (id INTEGER PRIMARY KEY, aberto_em BIGINT, assuntos TEXT);
INSERT INTO chamados VALUES
    (1, 1738375200, 'Rede; Senha'), (2, 1738378800, 'Senha'), (3, 1740794399, 'Impressora; Rede'),
    (4, 1515983400, 'Rede');

CREATE TABLE visitas (id INTEGER PRIMARY KEY, data_visita TEXT, inicio TEXT);
INSERT INTO visitas VALUES
    (1, '28/02/2025', '2025-03-01T01:00:00Z'), (2, '03/03/2025', '2025-03-03T12:00:00Z'),
    (3, '15/12/2024', '2024-12-15T12:00:00Z');

CREATE TABLE faturas (id INTEGER PRIMARY KEY, cliente TEXT, moeda TEXT, valor TEXT, data DATE);
INSERT INTO faturas VALUES
    (1, 'Bazar Ipê', 'BRL', 'R$ 1.200,50', '2025-01-10'), (2, 'Lark Goods', 'USD', '700,00', '2025-01-11'),
    (3, 'Ótica Sol', 'BRL', '950,00', '2025-02-10'), (4, 'Ótica Sol', 'BRL', '', '2025-02-11');

CREATE TABLE saldos (conta TEXT, data DATE, saldo NUMERIC(12, 2));
INSERT INTO saldos VALUES
    ('Caixa', '2025-01-31', 100), ('Caixa', '2025-02-27', 150), ('Caixa', '2025-02-28', 120),
    ('Banco', '2025-01-31', 1000), ('Banco', '2025-02-27', 3000);

CREATE TABLE compras (numero_compra INTEGER, loja TEXT, produto TEXT, valor_item NUMERIC(9, 2), frete NUMERIC(9, 2));
INSERT INTO compras VALUES
    (1, 'Norte', 'Bule', 70, 10), (1, 'Norte', 'Pires', 30, 10), (2, 'Sul', 'Bule', 210, 25),
    (3, 'Sul', 'Caneca', 40, 5), (3, 'Sul', 'Pires', 30, 5);

CREATE TABLE importacoes (id INTEGER PRIMARY KEY, data DATE, valor_usd NUMERIC(9, 2));
INSERT INTO importacoes VALUES (1, '2025-01-10', 1000), (2, '2025-01-12', 700);

CREATE TABLE lancamentos (id INTEGER PRIMARY KEY, data DATE, categoria TEXT, valor NUMERIC(9, 2));
INSERT INTO lancamentos VALUES
    (1, '2025-01-10', 'Repasse', 5000), (2, '2025-01-11', 'Aluguel', -900), (3, '2025-01-12', 'Luz', -120);
