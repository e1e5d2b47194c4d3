CREATE TABLE clientes (
    id INTEGER PRIMARY KEY, nome TEXT NOT NULL, cidade TEXT, telefone TEXT, ano_nascimento INTEGER, ativo BOOLEAN
);
CREATE TABLE lojas (id INTEGER PRIMARY KEY, nome TEXT NOT NULL);
CREATE TABLE reservas (
    id INTEGER PRIMARY KEY,
    cliente_id INTEGER NOT NULL REFERENCES clientes (id),
    origem_id INTEGER NOT NULL REFERENCES lojas (id),
    destino_id INTEGER NOT NULL REFERENCES lojas (id),
    status TEXT NOT NULL,
    canal TEXT,
    data_reserva DATE NOT NULL,
    data_entrega TIMESTAMP,
    valor NUMERIC(10, 2),
    distancia_km INTEGER
);
CREATE TABLE itens (
    id INTEGER PRIMARY KEY,
    reserva_id INTEGER NOT NULL REFERENCES reservas (id),
    quantidade INTEGER,
    preco NUMERIC(10, 2)
);

INSERT INTO clientes VALUES
    (1, 'Ana Lobo', 'Olinda', '81 5550-1234', 1990, TRUE),
    (2, 'Bruno Sá', 'Olinda', NULL, 1985, TRUE),
    (3, 'Carla Reis', 'Natal', '', 2001, FALSE),
    (4, 'Davi Luz', 'Belém', '91 5550-9876', 1979, TRUE);
INSERT INTO lojas VALUES (1, 'Aeroporto'), (2, 'Centro');
INSERT INTO reservas VALUES
    (1001, 1, 1, 2, 'Paga', 'W', '2024-01-10', '2024-01-12 09:30:00', 1200.5, 1500),
    (1002, 1, 1, 1, 'Cancelada', 'B', '2024-01-31', NULL, 300, 20),
    (1003, 2, 2, 1, 'Paga', 'W', '2024-02-05', '2024-02-29 18:00:00', 2500, 640),
    (1004, 2, 2, 2, 'Paga', 'T', '2024-03-15', '2024-03-16 08:00:00', 99.9, 35),
    (1005, 3, 1, 2, 'Em aberto', NULL, '2025-01-02', NULL, NULL, 80);
INSERT INTO itens VALUES (1, 1001, 2, 10.25), (2, 1001, 1, 40), (3, 1003, 3, 5);
