-- A carrier with three clients. Whatever belongs to the second or the third is named in test_row_filters.py.
CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT, cidade TEXT, margem TEXT);
CREATE TABLE motoristas (id INTEGER PRIMARY KEY, nome TEXT);
CREATE TABLE pedidos (
    id INTEGER PRIMARY KEY, cliente_id INTEGER REFERENCES clientes (id),
    motorista_id INTEGER REFERENCES motoristas (id), status TEXT, valor NUMERIC(10, 2), data_pedido DATE
);
CREATE TABLE ocorrencias (id INTEGER PRIMARY KEY, pedido_id INTEGER REFERENCES pedidos (id), descricao TEXT);
CREATE TABLE filiais (id INTEGER PRIMARY KEY, nome TEXT);
CREATE TABLE propostas (id INTEGER PRIMARY KEY, empresa TEXT);
CREATE TABLE salarios (id INTEGER PRIMARY KEY, faixa TEXT);
CREATE VIEW resumo AS SELECT c.nome, SUM(p.valor) AS total FROM pedidos p JOIN clientes c ON c.id = p.cliente_id
    GROUP BY c.nome;

INSERT INTO clientes VALUES
    (1, 'Padaria Aurora', 'Santos', 'sigilosa'), (2, 'Mercado Bonfim', 'Recife', 'sigilosa'),
    (3, 'Oficina Castelo', 'Recife', 'sigilosa');
INSERT INTO motoristas VALUES (1, 'Davi Esteves'), (2, 'Flávio Gusmão');
INSERT INTO pedidos VALUES
    (1, 1, 1, 'ENTREGUE', 10, '2025-02-10'), (2, 1, 1, 'ENTREGUE', 20, '2025-02-11'),
    (3, 1, NULL, 'CANCELADO', 40, '2025-03-01'), (4, 2, 2, 'CANCELADO', 77700, '2025-02-12'),
    (5, 2, 1, 'EXTRAVIADO', 77700, '2025-03-02'), (6, 3, 2, 'ENTREGUE', 77700, '2025-03-03');
INSERT INTO ocorrencias VALUES (1, 1, 'Atraso na doca'), (2, 5, 'Carga furtada');
INSERT INTO filiais VALUES (1, 'Filial Norte'), (2, 'Filial Sul');
INSERT INTO propostas VALUES (1, 'Livraria Horizonte');
INSERT INTO salarios VALUES (1, 'sigilosa');
