-- Orders and their items, with three dates on an order.
CREATE TABLE clientes (
  id INTEGER PRIMARY KEY, nome TEXT NOT NULL, cidade TEXT, uf TEXT, limite_credito NUMERIC(12, 2), data_cadastro DATE
);
CREATE TABLE vendedores (id INTEGER PRIMARY KEY, nome TEXT NOT NULL, regiao TEXT);
CREATE TABLE produtos (id INTEGER PRIMARY KEY, nome TEXT NOT NULL, categoria TEXT, preco NUMERIC(10, 2), estoque INTEGER);
CREATE TABLE pedidos (
  id INTEGER PRIMARY KEY,
  cliente_id INTEGER REFERENCES clientes (id),
  vendedor_id INTEGER REFERENCES vendedores (id),
  data_pedido DATE,
  data_entrega DATE,
  data_pagamento DATE,
  status TEXT,
  forma_pagamento TEXT,
  valor_total NUMERIC(12, 2),
  valor_frete NUMERIC(10, 2),
  peso_kg NUMERIC(10, 1)
);
CREATE TABLE itens_pedido (
  id INTEGER PRIMARY KEY,
  pedido_id INTEGER REFERENCES pedidos (id),
  produto_id INTEGER REFERENCES produtos (id),
  quantidade INTEGER,
  preco_unitario NUMERIC(10, 2)
);
