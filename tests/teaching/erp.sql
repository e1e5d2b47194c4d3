-- A wholesaler whose names and codes tell little.
CREATE TABLE clientes (codigo INTEGER PRIMARY KEY, nome TEXT, uf TEXT, cpf TEXT);
CREATE TABLE zb_repr (zb_k TEXT, nome TEXT);
CREATE TABLE notas (
    numero INTEGER PRIMARY KEY, cliente INTEGER REFERENCES clientes (codigo), xr TEXT, situacao TEXT,
    valor_produtos NUMERIC(10, 2), valor_servicos NUMERIC(10, 2), data_embarque DATE, data_chegada DATE,
    vencimento TEXT
);
INSERT INTO clientes VALUES
    (1, 'Padaria Aurora', 'SP', '111.222.333-44'), (2, '<b>Mercado</b> Bonfim', 'PE', '555.666.777-88');
INSERT INTO zb_repr VALUES ('a', 'Teresa Lins'), ('b', 'Otávio Prado');
INSERT INTO notas VALUES
    (1, 1, 'a', 'K', 1000.5, 10.5, '2025-01-30', '2025-02-02', '20250228'),
    (2, 1, 'b', 'K', 200.25, 20.5, '2025-02-10', '2025-02-12', '20250310'),
    (3, 2, 'a', 'W', 4000.5, 30.5, '2025-02-27', '2025-03-01', '20250327'),
    (4, 2, 'b', 'K', 30.25, 40.5, '2025-01-31', '2025-02-03', '20250301');
