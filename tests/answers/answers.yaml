# What is said of each query on rentals.sql: in both dialects, unless `only` names one.

# Counts
- sql: SELECT COUNT(*) FROM clientes
  content: Há 4 clientes.
  interpretation: Número de clientes.
- sql: SELECT COUNT(*) FROM reservas WHERE status = 'Cancelada'
  content: Há 1 reserva cancelada.
  interpretation: Número de reservas canceladas.
- sql: SELECT COUNT(*) FROM reservas WHERE valor > 5000
  content: Não há nenhuma reserva com valor acima de R$ 5.000,00.
  interpretation: Número de reservas com valor acima de R$ 5.000,00.
- sql: SELECT COUNT(telefone) FROM clientes
  content: Há 3 clientes com telefone preenchido.
  interpretation: Número de clientes com telefone preenchido.
- sql: SELECT COUNT(DISTINCT cidade) FROM clientes
  content: Há 3 cidades distintas entre os clientes.
  interpretation: Número de cidades distintas dos clientes.
- sql: SELECT COUNT(DISTINCT cliente_id) FROM reservas WHERE status = 'Paga'
  content: Há 2 clientes distintos entre as reservas pagas.
  interpretation: Número de clientes distintos das reservas pagas.
- sql: SELECT COUNT(*) FROM clientes JOIN reservas ON reservas.cliente_id = clientes.id WHERE clientes.cidade
    = 'Olinda'
  content: Há 4 reservas com cidade do cliente Olinda.
  interpretation: Número de reservas com cidade do cliente Olinda.
- sql: SELECT COUNT(*) FROM (SELECT cliente_id FROM reservas WHERE status = 'Paga' GROUP BY cliente_id
    HAVING COUNT(*) > 1) AS g
  content: Há 1 cliente com mais de 1 reserva paga.
  interpretation: Número de clientes com mais de 1 reserva paga.
- sql: SELECT COUNT(*) FROM clientes LEFT JOIN reservas ON reservas.cliente_id = clientes.id
  content: Há 6 combinações de cliente e reserva.
  interpretation: Número de combinações de cliente e reserva.

# Sums, shares and metrics
- sql: SELECT SUM(valor) FROM reservas
  content: O valor total das reservas é R$ 4.100,40.
  interpretation: Valor total das reservas.
- sql: SELECT AVG(distancia_km), MAX(data_reserva) FROM reservas WHERE canal = 'W'
  content: A distância média é 1.070 km e a data de reserva mais recente é 05/02/2024, nas reservas com
    canal site.
  interpretation: Distância média e data de reserva mais recente, nas reservas com canal site.
- sql: SELECT SUM(distancia_km) / 2 FROM reservas WHERE id = 1001
  content: A distância total dividido por 2, nas reservas com código 1001, é 750.
  interpretation: Distância total dividido por 2, nas reservas com código 1001.
- sql: SELECT SUM(itens.quantidade * itens.preco) FROM itens WHERE reserva_id = 1001
  content: O valor total é R$ 60,50 nos itens da reserva 1001.
  interpretation: Soma de quantidade vezes preço dos itens da reserva 1001.
- sql: SELECT SUM(r.valor) FROM reservas r WHERE r.status = 'Paga'
  content: A receita é R$ 3.800,40.
  interpretation: Receita das reservas pagas. Receita aqui é o valor total.
- sql: SELECT SUM(CASE WHEN status = 'Paga' THEN valor END) FROM reservas
  content: A receita é R$ 3.800,40.
  interpretation: Receita das reservas. Receita aqui é o valor total das reservas pagas.
- sql: SELECT SUM(CASE WHEN canal = 'B' THEN valor ELSE 0 END) FROM reservas
  content: O valor total das reservas com canal balcão é R$ 300,00.
  interpretation: Valor total das reservas com canal balcão.
- sql: SELECT 100.0 * SUM(CASE WHEN status = 'Paga' THEN 1 ELSE 0 END) / NULLIF(COUNT(*), 0) FROM reservas
  content: O percentual de reservas pagas é 60%.
  interpretation: Percentual de reservas pagas.
- sql: SELECT ROUND(COUNT(*) FILTER (WHERE canal = 'W') * 100.0 / COUNT(*), 2) FROM reservas WHERE status
    = 'Paga'
  content: O percentual de reservas com canal site é 66,67% entre as reservas pagas.
  interpretation: Percentual de reservas com canal site, entre as reservas pagas.
- sql: SELECT 100.0 * SUM(CASE WHEN canal = 'B' THEN valor ELSE 0 END) / NULLIF(SUM(valor), 0) FROM reservas
  content: O percentual do valor total que vem das reservas com canal balcão é 7,32%.
  interpretation: Percentual do valor total que vem das reservas com canal balcão.
- sql: SELECT status, 100.0 * COUNT(*) / NULLIF(SUM(COUNT(*)) OVER (), 0) FROM reservas GROUP BY 1 ORDER BY 1
  content: 'Percentual de reservas por status: Cancelada (20%), Em aberto (20%) e Paga (60%).'
  interpretation: Percentual de reservas por status, em ordem crescente de status.
- sql: SELECT canal, 100.0 * SUM(valor) / NULLIF(SUM(SUM(valor)) OVER (), 0) FROM reservas WHERE status = 'Paga'
    GROUP BY 1 ORDER BY 2 DESC
  content: 'Percentual da receita por canal: site (97,37%) e telefone (2,63%).'
  interpretation: Percentual da receita, entre as reservas pagas, por canal, em ordem decrescente de percentual
    da receita.
- sql: SELECT nome FROM clientes WHERE (SELECT COUNT(*) FROM reservas WHERE cliente_id = clientes.id) < 2
    ORDER BY 1
  content: 'Encontrei 2 clientes com menos de 2 reservas: Carla Reis e Davi Luz.'
  interpretation: Nome dos clientes com menos de 2 reservas, em ordem crescente de nome.
- sql: SELECT COUNT(*) FROM clientes AS c WHERE (SELECT COUNT(*) FROM reservas AS r WHERE c.id = r.cliente_id
    AND r.status = 'Paga') <= 1
  content: Há 3 clientes com menos de 2 reservas pagas.
  interpretation: Número de clientes com menos de 2 reservas pagas.
- sql: SELECT MIN(valor) - MAX(valor) FROM reservas
  content: O menor valor menos maior valor, nas reservas, é -R$ 2.400,10.
  interpretation: Menor valor menos maior valor, nas reservas.

# Filters
- sql: SELECT COUNT(*) FROM reservas WHERE canal IN ('W', 'T') AND distancia_km BETWEEN 30 AND 1000
  content: Há 2 reservas com canal site ou telefone e distância entre 30 km e 1.000 km.
  interpretation: Número de reservas com canal site ou telefone e distância entre 30 km e 1.000 km.
- sql: SELECT COUNT(*) FROM reservas WHERE (canal <> 'W' OR canal IS NULL)
  content: Há 3 reservas com canal diferente de site.
  interpretation: Número de reservas com canal diferente de site.
- sql: SELECT COUNT(*) FROM reservas WHERE status NOT IN ('Paga', 'Cancelada')
  content: Há 1 reserva com status diferente de Paga e de Cancelada.
  interpretation: Número de reservas com status diferente de Paga e de Cancelada.
- sql: SELECT COUNT(*) FROM reservas WHERE status <> 'Cancelada' AND (valor >= 1000 OR canal = 'T')
  content: Há 3 reservas não canceladas (com valor a partir de R$ 1.000,00 ou com canal telefone).
  interpretation: Número de reservas não canceladas (com valor a partir de R$ 1.000,00 ou com canal telefone).
- sql: SELECT COUNT(*) FROM reservas WHERE NOT (valor < 500 AND canal = 'B')
  content: Há 3 reservas exceto os casos com valor abaixo de R$ 500,00 e canal balcão.
  interpretation: Número de reservas exceto os casos com valor abaixo de R$ 500,00 e canal balcão.
- sql: SELECT COUNT(*) FROM reservas WHERE NOT 500 < valor
  content: Há 2 reservas com valor até R$ 500,00.
  interpretation: Número de reservas com valor até R$ 500,00.
- sql: SELECT COUNT(*) FROM clientes WHERE (telefone IS NULL OR telefone = '') AND ano_nascimento < 2000
  content: Há 1 cliente sem telefone e com ano de nascimento antes de 2000.
  interpretation: Número de clientes sem telefone e com ano de nascimento antes de 2000.
- sql: SELECT COUNT(*) FROM clientes WHERE telefone IS NOT NULL AND telefone <> '' AND ativo = TRUE
  content: Há 2 clientes ativos com telefone preenchido.
  interpretation: Número de clientes ativos com telefone preenchido.
- sql: SELECT COUNT(*) FROM clientes WHERE NOT ativo
  content: Há 1 cliente não ativo.
  interpretation: Número de clientes não ativos.
- sql: SELECT COUNT(*) FROM clientes WHERE nome NOT LIKE 'A%'
  content: Há 3 clientes com nome que não começa com “A”.
  interpretation: Número de clientes com nome que não começa com “A”.
- sql: SELECT COUNT(*) FROM clientes WHERE LENGTH(cidade) > 5
  content: Há 2 clientes com número de caracteres da cidade acima de 5.
  interpretation: Número de clientes com número de caracteres da cidade acima de 5.
- sql: SELECT COUNT(*) FROM reservas WHERE cliente_id = 2
  content: Há 2 reservas do cliente Bruno Sá.
  interpretation: Número de reservas do cliente de código 2.
- sql: SELECT COUNT(*) FROM reservas r JOIN clientes c ON c.id = r.cliente_id AND c.nome = 'Ana Lobo'
  content: Há 2 reservas do cliente Ana Lobo.
  interpretation: Número de reservas do cliente Ana Lobo.
- sql: SELECT COUNT(*) FROM reservas r JOIN lojas o ON o.id = r.origem_id JOIN lojas d ON d.id = r.destino_id
    WHERE o.nome = 'Aeroporto' AND d.nome = 'Centro'
  content: Há 2 reservas com origem Aeroporto e destino Centro.
  interpretation: Número de reservas com origem Aeroporto e destino Centro.
- sql: SELECT id FROM reservas WHERE valor > (SELECT AVG(valor) FROM reservas) ORDER BY id
  content: 'Encontrei 2 reservas com valor acima do valor médio das reservas: 1001 e 1003.'
  interpretation: Código das reservas com valor acima do valor médio das reservas, em ordem crescente
    de código.

# Periods
- sql: SELECT COUNT(*) FROM reservas WHERE data_reserva >= '2024-01-01' AND data_reserva < '2025-01-01'
  content: Há 4 reservas com data de reserva em 2024.
  interpretation: Número de reservas com data de reserva em 2024.
- sql: SELECT COUNT(*) FROM reservas WHERE data_reserva BETWEEN '2024-01-01' AND '2024-01-31'
  content: Há 2 reservas com data de reserva em janeiro de 2024.
  interpretation: Número de reservas com data de reserva em janeiro de 2024.
- sql: SELECT COUNT(*) FROM reservas WHERE data_entrega BETWEEN '2024-01-01' AND '2024-02-29'
  content: Há 1 reserva com data de entrega antes de 29/02/2024 e data de entrega a partir de 01/01/2024.
  interpretation: Número de reservas com data de entrega antes de 29/02/2024 e data de entrega a partir de 01/01/2024.
- sql: SELECT COUNT(*) FROM reservas WHERE data_entrega BETWEEN '2024-02-01 00:00:00' AND '2024-02-29
    23:59:59'
  content: Há 1 reserva com data de entrega em fevereiro de 2024.
  interpretation: Número de reservas com data de entrega em fevereiro de 2024.
- sql: SELECT COUNT(*) FROM reservas WHERE data_reserva > '2024-01-31'
  content: Há 3 reservas com data de reserva a partir de 01/02/2024.
  interpretation: Número de reservas com data de reserva a partir de 01/02/2024.
- sql: SELECT COUNT(*) FROM reservas WHERE data_entrega > '2024-02-29 12:00:00'
  content: Há 2 reservas com data de entrega depois de 29/02/2024 às 12:00.
  interpretation: Número de reservas com data de entrega depois de 29/02/2024 às 12:00.
- sql: SELECT COUNT(*) FROM reservas WHERE data_reserva >= '2025-01-01' AND data_reserva < '2024-01-01'
  content: Não há nenhuma reserva com data de reserva a partir de 01/01/2025 e data de reserva até 31/12/2023.
  interpretation: Número de reservas com data de reserva a partir de 01/01/2025 e data de reserva até 31/12/2023.
- sql: SELECT COUNT(*) FROM reservas WHERE strftime('%Y-%m', data_entrega) = '2024-02'
  only: sqlite
  content: Há 1 reserva com data de entrega em fevereiro de 2024.
  interpretation: Número de reservas com data de entrega em fevereiro de 2024.
- sql: SELECT COUNT(*) FROM reservas WHERE strftime('%m', data_reserva) = '01' AND strftime('%Y', data_reserva)
    = '2024'
  only: sqlite
  content: Há 2 reservas com data de reserva em janeiro de 2024.
  interpretation: Número de reservas com data de reserva em janeiro de 2024.
- sql: SELECT COUNT(*) FROM reservas WHERE strftime('%m', data_reserva) = '01'
  only: sqlite
  content: Há 3 reservas com mês de reserva janeiro.
  interpretation: Número de reservas com mês de reserva janeiro.
- sql: SELECT COUNT(*) FROM reservas WHERE strftime('%Y', data_reserva) IN ('2024', '2025')
  only: sqlite
  content: Há 5 reservas com ano de reserva 2024 ou 2025.
  interpretation: Número de reservas com ano de reserva 2024 ou 2025.
- sql: SELECT COUNT(*) FROM reservas WHERE date(data_entrega) <= '2024-02-29'
  only: sqlite
  content: Há 2 reservas com data de entrega até 29/02/2024.
  interpretation: Número de reservas com data de entrega até 29/02/2024.
- sql: SELECT COUNT(*) FROM reservas WHERE data_reserva LIKE '2024-03%'
  only: sqlite
  content: Há 1 reserva com data de reserva em março de 2024.
  interpretation: Número de reservas com data de reserva em março de 2024.
- sql: SELECT COUNT(*) FROM reservas WHERE data_reserva < date('now', '-7 days')
  only: sqlite
  content: Há 5 reservas com data de reserva antes de hoje menos 7 dias.
  interpretation: Número de reservas com data de reserva antes de hoje menos 7 dias.
- sql: SELECT MAX(julianday(date(data_entrega)) - julianday(data_reserva)) FROM reservas
  only: sqlite
  content: O maior tempo entre a data de reserva e o dia de entrega das reservas é 24 dias.
  interpretation: Maior tempo entre a data de reserva e o dia de entrega das reservas.
- sql: SELECT COUNT(*) FROM reservas WHERE EXTRACT(YEAR FROM data_reserva) = 2024 AND EXTRACT(MONTH FROM
    data_reserva) = 3
  only: postgres
  content: Há 1 reserva com data de reserva em março de 2024.
  interpretation: Número de reservas com data de reserva em março de 2024.
- sql: SELECT COUNT(*) FROM reservas WHERE DATE_TRUNC('month', data_entrega) = DATE '2024-02-01'
  only: postgres
  content: Há 1 reserva com data de entrega em fevereiro de 2024.
  interpretation: Número de reservas com data de entrega em fevereiro de 2024.
- sql: SELECT COUNT(*) FROM reservas WHERE data_entrega::date = '2024-02-29'
  only: postgres
  content: Há 1 reserva com data de entrega em 29/02/2024.
  interpretation: Número de reservas com data de entrega em 29/02/2024.
- sql: SELECT COUNT(*) FROM reservas WHERE data_reserva < CURRENT_DATE - INTERVAL '1 month'
  only: postgres
  content: Há 5 reservas com data de reserva antes de hoje menos 1 mês.
  interpretation: Número de reservas com data de reserva antes de hoje menos 1 mês.
- sql: SELECT COUNT(*) FROM reservas WHERE canal = ANY (ARRAY['W', 'B'])
  only: postgres
  content: Há 3 reservas com canal site ou balcão.
  interpretation: Número de reservas com canal site ou balcão.
- sql: SELECT COUNT(*) FROM clientes WHERE ano_nascimento >= 1990 AND ano_nascimento < 1991
  content: Há 1 cliente com ano de nascimento em 1990.
  interpretation: Número de clientes com ano de nascimento em 1990.

# Related rows
- sql: SELECT nome FROM clientes WHERE NOT EXISTS (SELECT 1 FROM reservas WHERE reservas.cliente_id =
    clientes.id)
  content: 'Encontrei 1 cliente sem nenhuma reserva: Davi Luz.'
  interpretation: Nome dos clientes sem nenhuma reserva.
- sql: SELECT nome FROM clientes WHERE EXISTS (SELECT 1 FROM reservas WHERE reservas.cliente_id = clientes.id
    AND status = 'Paga') AND cidade = 'Olinda' ORDER BY nome
  content: 'Encontrei 2 clientes da cidade Olinda com alguma reserva paga: Ana Lobo e Bruno Sá.'
  interpretation: Nome dos clientes com cidade Olinda e com alguma reserva paga, em ordem crescente de
    nome.
- sql: SELECT nome FROM clientes WHERE id NOT IN (SELECT cliente_id FROM reservas WHERE status = 'Paga')
    ORDER BY nome
  content: 'Encontrei 2 clientes sem nenhuma reserva paga: Carla Reis e Davi Luz.'
  interpretation: Nome dos clientes sem nenhuma reserva paga, em ordem crescente de nome.
- sql: SELECT c.nome FROM clientes c LEFT JOIN reservas r ON r.cliente_id = c.id AND r.canal = 'W' WHERE
    r.id IS NULL ORDER BY 1
  content: "Encontrei 2 clientes sem nenhuma reserva com canal site: Carla Reis e Davi Luz."
  interpretation: Nome dos clientes sem nenhuma reserva com canal site, em ordem crescente de nome.
- sql: SELECT COUNT(*) FROM reservas WHERE cliente_id IN (SELECT id FROM clientes WHERE cidade = 'Natal')
  content: Há 1 reserva dos clientes da cidade Natal.
  interpretation: Número de reservas dos clientes com cidade Natal.
- sql: SELECT COUNT(*) FROM reservas WHERE cliente_id IN (SELECT cliente_id FROM reservas WHERE status
    = 'Cancelada')
  content: "Há 2 reservas com código do cliente que aparece em: código do cliente das reservas canceladas."
  interpretation: "Número de reservas com código do cliente que aparece em: código do cliente das reservas canceladas."
- sql: SELECT nome FROM lojas WHERE EXISTS (SELECT 1 FROM reservas WHERE origem_id = lojas.id AND status
    = 'Cancelada')
  content: 'Encontrei 1 loja com alguma reserva cancelada (como origem): Aeroporto.'
  interpretation: Nome das lojas com alguma reserva cancelada (como origem).

# Look-ups and lists
- sql: SELECT telefone FROM clientes WHERE nome = 'Ana Lobo'
  content: O telefone do cliente Ana Lobo é 81 5550-1234.
  interpretation: Telefone dos clientes com nome Ana Lobo.
- sql: SELECT ano_nascimento FROM clientes WHERE nome = 'Ana Lobo'
  content: O ano de nascimento do cliente Ana Lobo é 1990.
  interpretation: Ano de nascimento dos clientes com nome Ana Lobo.
- sql: SELECT canal, data_entrega, valor FROM reservas WHERE id = 1001
  content: 'Reserva 1001 — canal: site; data de entrega: 12/01/2024 às 09:30; valor: R$ 1.200,50.'
  interpretation: Canal, data de entrega e valor das reservas com código 1001.
- sql: SELECT * FROM clientes WHERE id = 4
  content: 'Cliente de código 4 — nome: Davi Luz; cidade: Belém; telefone: 91 5550-9876; ano de nascimento:
    1979; ativo: sim.'
  interpretation: Código, nome, cidade, telefone, ano de nascimento e ativo dos clientes com código 4.
- sql: SELECT DISTINCT cidade FROM clientes ORDER BY cidade
  content: 'Encontrei 3 cidades dos clientes: Belém, Natal e Olinda.'
  interpretation: Cidades dos clientes, em ordem crescente de cidade.
- sql: SELECT c.nome FROM reservas r JOIN clientes c ON c.id = r.cliente_id WHERE r.status = 'Paga' ORDER
    BY r.id
  content: 'Encontrei 3 reservas pagas. Cliente: Ana Lobo, Bruno Sá e Bruno Sá.'
  interpretation: Cliente das reservas pagas, em ordem crescente de código.
- sql: SELECT nome FROM clientes ORDER BY nome LIMIT 2
  content: 'Encontrei 4 clientes: Ana Lobo, Bruno Sá e mais 2. A tabela mostra só parte dos 4 resultados.'
  interpretation: Nome dos clientes, em ordem crescente de nome, só os 2 primeiros resultados.

# Nothing
- sql: SELECT nome FROM clientes WHERE cidade = 'Lima'
  content: Não encontrei nenhum cliente da cidade Lima.
  interpretation: Nome dos clientes com cidade Lima.
- sql: SELECT SUM(valor) FROM reservas WHERE status = 'Em aberto'
  content: Não encontrei dados para calcular o valor total das reservas em aberto.
  interpretation: Valor total das reservas em aberto.
- sql: SELECT telefone FROM clientes WHERE nome = 'Bruno Sá'
  content: Não há registro de telefone para o cliente Bruno Sá.
  interpretation: Telefone dos clientes com nome Bruno Sá.
- sql: SELECT canal, COUNT(*) FROM reservas WHERE valor > 9000 GROUP BY canal
  content: Não encontrei nenhuma reserva com valor acima de R$ 9.000,00.
  interpretation: Número de reservas com valor acima de R$ 9.000,00, por canal.

# Groups
- sql: SELECT status, COUNT(*) AS n FROM reservas GROUP BY status ORDER BY n DESC, status
  content: 'Número de reservas por status: Paga (3), Cancelada (1) e Em aberto (1).'
  interpretation: Número de reservas por status, em ordem decrescente de número de reservas, depois crescente
    de status.
- sql: SELECT canal, COUNT(*), SUM(valor) FROM reservas WHERE status = 'Paga' GROUP BY 1 ORDER BY 1
  content: 'Número de reservas e receita, nas reservas pagas, por canal: telefone (número de reservas:
    1; receita: R$ 99,90) e site (número de reservas: 2; receita: R$ 3.700,50).'
  interpretation: Número de reservas e receita, nas reservas pagas, por canal, em ordem crescente de canal.
    Receita aqui é o valor total.
- sql: SELECT c.nome, COUNT(r.id) FROM clientes c LEFT JOIN reservas r ON r.cliente_id = c.id AND r.status
    = 'Paga' GROUP BY c.id, c.nome ORDER BY c.nome
  content: 'Número de reservas pagas, por cliente: o maior valor é 2 (Bruno Sá), e o menor, 0 (Carla Reis
    e Davi Luz). São 4 clientes.'
  interpretation: Número de reservas pagas, por cliente, em ordem crescente de cliente.
- sql: SELECT c.nome FROM reservas r JOIN clientes c ON c.id = r.cliente_id GROUP BY c.id, c.nome HAVING
    SUM(r.valor) > 2000
  content: 'Encontrei 1 cliente com valor total acima de R$ 2.000,00: Bruno Sá.'
  interpretation: Clientes com valor total acima de R$ 2.000,00.
- sql: SELECT strftime('%Y-%m', data_reserva) AS mes, SUM(valor) AS total FROM reservas WHERE valor >
    0 GROUP BY mes ORDER BY mes
  only: sqlite
  content: 'Valor total das reservas com valor acima de R$ 0,00, por mês de reserva: janeiro de 2024 (R$
    1.500,50), fevereiro de 2024 (R$ 2.500,00) e março de 2024 (R$ 99,90).'
  interpretation: Valor total das reservas com valor acima de R$ 0,00, por mês de reserva, em ordem crescente
    de mês de reserva.
- sql: SELECT TO_CHAR(data_reserva, 'YYYY-MM') AS mes, COUNT(*) AS n FROM reservas GROUP BY 1 ORDER BY
    1
  only: postgres
  content: 'Número de reservas por mês de reserva: o maior valor é 2 (janeiro de 2024), e o menor, 1 (fevereiro
    de 2024, março de 2024 e janeiro de 2025). São 4 meses de reserva.'
  interpretation: Número de reservas por mês de reserva, em ordem crescente de mês de reserva.
- sql: SELECT DATE_TRUNC('year', data_reserva) AS ano, COUNT(*) AS n FROM reservas GROUP BY 1 ORDER BY
    1
  only: postgres
  content: 'Número de reservas por ano de reserva: 2024 (4) e 2025 (1).'
  interpretation: Número de reservas por ano de reserva, em ordem crescente de ano de reserva.

# Rankings and ties
- sql: SELECT c.nome, SUM(r.valor) AS total FROM reservas r JOIN clientes c ON c.id = r.cliente_id WHERE
    r.valor > 0 GROUP BY c.id, c.nome ORDER BY total DESC LIMIT 1
  content: 'Bruno Sá é o cliente com o maior valor total: R$ 2.599,90, considerando as reservas com valor
    acima de R$ 0,00.'
  interpretation: Valor total das reservas com valor acima de R$ 0,00, por cliente, em ordem decrescente
    de valor total, só o primeiro resultado.
- sql: SELECT c.nome, COUNT(*) AS n FROM reservas r JOIN clientes c ON c.id = r.cliente_id GROUP BY c.id,
    c.nome ORDER BY n DESC, c.nome LIMIT 1
  content: 'Ana Lobo é o cliente com mais reservas: 2. Há empate: Bruno Sá tem o mesmo resultado.'
  interpretation: Número de reservas por cliente, em ordem decrescente de número de reservas, depois crescente
    de cliente, só o primeiro resultado.
- sql: SELECT c.nome FROM reservas r JOIN clientes c ON c.id = r.cliente_id GROUP BY c.id, c.nome ORDER
    BY COUNT(*), c.nome LIMIT 2
  content: 'Os 2 clientes com menos reservas são Carla Reis e Ana Lobo. Não entram clientes sem nenhuma
    reserva. Há empate na última posição: Bruno Sá tem o mesmo resultado.'
  interpretation: Clientes das reservas, em ordem crescente de número de reservas, depois crescente de
    cliente, só os 2 primeiros resultados; não entram clientes sem nenhuma reserva.
- sql: SELECT id, distancia_km FROM reservas WHERE status = 'Paga' ORDER BY 2 DESC LIMIT 2
  content: As 2 reservas pagas com a maior distância são 1001 (1.500 km) e 1003 (640 km).
  interpretation: Código e distância das reservas pagas, em ordem decrescente de distância, só os 2 primeiros
    resultados.
- sql: SELECT c.nome FROM reservas r JOIN clientes c ON c.id = r.cliente_id ORDER BY r.data_reserva DESC
    LIMIT 1
  content: Carla Reis é o cliente da reserva com a data de reserva mais recente.
  interpretation: Cliente das reservas, em ordem decrescente de data de reserva, só o primeiro resultado.
- sql: SELECT distancia_km FROM reservas ORDER BY distancia_km DESC LIMIT 1
  content: A maior distância é 1.500 km entre as reservas.
  interpretation: Distância das reservas, em ordem decrescente de distância, só o primeiro resultado.
- sql: SELECT id FROM reservas ORDER BY valor NULLS FIRST LIMIT 1
  content: 'A reserva com o menor valor é 1005. Atenção: o primeiro resultado está sem valor.'
  interpretation: Código das reservas, em ordem crescente de valor, só o primeiro resultado.
- sql: SELECT nome FROM clientes ORDER BY ano_nascimento LIMIT 1 OFFSET 1
  content: 'O resultado é Bruno Sá. O que calculei: nome dos clientes, em ordem crescente de ano de nascimento,
    pulando um resultado, só o primeiro resultado.'
  interpretation: Nome dos clientes, em ordem crescente de ano de nascimento, pulando um resultado, só
    o primeiro resultado.

# Shapes that one sentence cannot tell
- sql: WITH gasto AS (SELECT cliente_id, SUM(valor) AS total FROM reservas WHERE canal = 'W' GROUP BY
    cliente_id) SELECT AVG(total) FROM gasto WHERE total > 100
  content: 'O resultado é R$ 1.850,25. O que calculei: etapa 1: valor total das reservas com canal site,
    por cliente. Resultado: média do valor total das linhas da etapa 1 com valor total acima de R$ 100,00.'
  interpretation: 'Etapa 1: valor total das reservas com canal site, por cliente. Resultado: média do
    valor total das linhas da etapa 1 com valor total acima de R$ 100,00.'
- sql: SELECT SUM(r.valor) FROM reservas r JOIN (SELECT DISTINCT reserva_id FROM itens WHERE quantidade
    > 2) x ON x.reserva_id = r.id
  content: 'O resultado é R$ 2.500,00. O que calculei: etapa 1: reservas dos itens com quantidade acima
    de 2, sem repetição. Resultado: valor total das reservas com correspondência na etapa 1.'
  interpretation: 'Etapa 1: reservas dos itens com quantidade acima de 2, sem repetição. Resultado: valor
    total das reservas com correspondência na etapa 1.'
- sql: SELECT cidade FROM clientes EXCEPT SELECT cidade FROM clientes WHERE ano_nascimento < 2000
  content: 'O resultado é Natal. O que calculei: o que aparece em (cidade dos clientes) mas não em (cidade
    dos clientes com ano de nascimento antes de 2000).'
  interpretation: O que aparece em (cidade dos clientes) mas não em (cidade dos clientes com ano de nascimento
    antes de 2000).
- sql: SELECT id FROM (SELECT id, RANK() OVER (PARTITION BY cliente_id ORDER BY distancia_km DESC) AS
    p FROM reservas WHERE status = 'Paga') AS r WHERE p = 1 ORDER BY id
  content: 'Encontrei 2 resultados: 1001 e 1003. O que calculei: etapa 1: código e posição (em ordem decrescente
    de distância, em cada cliente) das reservas pagas. Resultado: código das linhas da etapa 1 com posição
    1, em ordem crescente de código.'
  interpretation: 'Etapa 1: código e posição (em ordem decrescente de distância, em cada cliente) das
    reservas pagas. Resultado: código das linhas da etapa 1 com posição 1, em ordem crescente de código.'
- sql: SELECT CASE WHEN valor > 1000 THEN 'cara' ELSE 'barata' END AS faixa, COUNT(*) FROM reservas GROUP
    BY 1 ORDER BY 1
  content: 'Número de reservas por grupo (cara nos casos com valor acima de R$ 1.000,00; barata nos demais):
    barata (3) e cara (2).'
  interpretation: Número de reservas por grupo (cara nos casos com valor acima de R$ 1.000,00; barata
    nos demais), em ordem crescente de grupo (cara nos casos com valor acima de R$ 1.000,00; barata nos
    demais).
- sql: SELECT (SELECT COUNT(*) FROM reservas WHERE canal = 'W') - (SELECT COUNT(*) FROM lojas)
  content: 'O resultado é 0. O que calculei: resultado de (número de reservas com canal site) menos número
    de lojas.'
  interpretation: Resultado de (número de reservas com canal site) menos número de lojas.
- sql: SELECT SUM(ABS(valor - 500)) FROM reservas WHERE canal = 'B'
  content: A soma de (valor absoluto de (valor menos 500)) é R$ 200,00 entre as reservas com canal balcão.
  interpretation: Soma de (valor absoluto de (valor menos 500)) das reservas com canal balcão.
- sql: WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT SUM(i) FROM
    n
  content: "O resultado é 6. O que calculei: soma do i das linhas da lista."
  interpretation: Soma do i das linhas da lista.
- sql: SELECT COUNT(*) FROM reservas WHERE valor > ALL (SELECT valor FROM reservas WHERE canal = 'B')
  only: postgres
  content: Há 2 reservas com valor acima do valor de cada resultado de (valor das reservas com canal balcão).
  interpretation: Número de reservas com valor acima do valor de cada resultado de (valor das reservas
    com canal balcão).
- sql: SELECT COUNT(*) FROM clientes WHERE REPLACE(cidade, 'a', 'o') = 'Notol'
  content: Há 1 cliente com valor obtido de cidade, a e o igual a Notol.
  interpretation: Número de clientes com cálculo sobre cidade, a e o igual a Notol. Parte do cálculo não
    pôde ser descrita em detalhe.
