# Database → dialogue → its turns, each laid out as in planner.yaml.
clinic:
  a place stays of its kind, and is no month:
    Quantos pacientes no Paraná?: SELECT COUNT(*) FROM pacientes WHERE uf = 'PR'
    E em São Paulo?: SELECT COUNT(*) FROM pacientes WHERE uf = 'SP'
    E no Rio de Janeiro?: SELECT COUNT(*) FROM pacientes WHERE uf = 'RJ'
    E por estado?: SELECT uf, COUNT(*) FROM pacientes GROUP BY 1
  a place stays of its kind in a whole question, and with the noun left out:
    Quantos pacientes no Paraná?: SELECT COUNT(*) FROM pacientes WHERE uf = 'PR'
    Quantos pacientes em São Paulo?: SELECT COUNT(*) FROM pacientes WHERE uf = 'SP'
    Quantos no Rio de Janeiro?: SELECT COUNT(*) FROM pacientes WHERE uf = 'RJ'
  a guess that the user agreed to is not asked about again:
    Em quantas cidades temos pacientes?: SELECT COUNT(DISTINCT cidade) FROM pacientes
    Em quantas cidades temos pacientes ativos?: SELECT COUNT(DISTINCT cidade) FROM pacientes WHERE ativo
  a pronoun stands for the winner:
    Qual o médico com mais consultas canceladas?: SELECT nome FROM consultas c JOIN medicos m ON m.id = medico_id WHERE status = 'CANCELADO' GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1
    e qual o salário dele?: SELECT 18500
    e o valor total das consultas dele?: SELECT SUM(valor) FROM consultas WHERE medico_id = 1
  period, filter and breakdown pile up:
    Quantas consultas em 2025?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025%'
    e em 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%'
    e só as canceladas?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' AND status = 'CANCELADO'
    e por mês?: SELECT substr(data_hora, 1, 7), COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' AND status = 'CANCELADO' GROUP BY 1
  a month keeps the year of the conversation:
    Quantas consultas em janeiro de 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024-01%'
    e em fevereiro?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024-02%'
    e no mês seguinte?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024-03%'
  a year keeps the month of the conversation:
    Quantas consultas em março de 2025?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-03%'
    e no mesmo mês do ano passado?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024-03%'
  a whole question about February forgets January:
    Quantas consultas canceladas em janeiro de 2025?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-01%' AND status = 'CANCELADO'
    Quantas consultas em fevereiro de 2025?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-02%'
  a change of subject drops the filters:
    Quantas consultas canceladas em 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' AND status = 'CANCELADO'
    E quantos médicos temos?: asks SELECT COUNT(*) FROM medicos
  a name replaces a name:
    Quantas consultas teve a Helena Prado?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 1
    e o Igor Peixoto?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 12
  a doctor replaces a patient:
    Quantas consultas teve a Helena Prado?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 1
    e a Vera Antunes?: model with history (follow_up)
  a state replaces a city:
    Quantos pacientes de Campinas?: SELECT COUNT(*) FROM pacientes WHERE cidade = 'Campinas'
    e do Paraná?: SELECT COUNT(*) FROM pacientes WHERE uf = 'PR'
  a threshold replaces a threshold:
    Quantas consultas acima de 800 reais?: SELECT COUNT(*) FROM consultas WHERE valor > 800
    e abaixo de 100?: SELECT COUNT(*) FROM consultas WHERE valor < 100
  the measure changes:
    Qual o valor total das consultas canceladas?: SELECT SUM(valor) FROM consultas WHERE status = 'CANCELADO'
    e a média?: SELECT AVG(valor) FROM consultas WHERE status = 'CANCELADO'
  the direction changes:
    Qual médico tem o maior salário?: SELECT 'Regina Valadares'
    e o menor?: SELECT 'Paulo Siqueira'
  a count becomes a list:
    Quantos pacientes sem email?: SELECT COUNT(*) FROM pacientes WHERE email IS NULL
    quais são eles?: SELECT nome FROM pacientes WHERE email IS NULL
  a share of the last count:
    Quantas consultas em 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%'
    quantas delas foram canceladas?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' AND status = 'CANCELADO'
    e as outras?: model with history (unknown_word)
  a share changes its part:
    Qual o percentual de consultas canceladas?: SELECT AVG(status = 'CANCELADO') * 100 FROM consultas
    e de agendadas?: SELECT AVG(status = 'AGENDADA') * 100 FROM consultas
    e em 2024?: SELECT AVG(status = 'AGENDADA') * 100 FROM consultas WHERE data_hora LIKE '2024%'
  a period goes inside an absence:
    Quantos pacientes não tiveram consulta em julho de 2025?: SELECT COUNT(*) FROM pacientes WHERE id NOT IN (SELECT paciente_id FROM consultas WHERE data_hora LIKE '2025-07%')
    e em março de 2024?: SELECT COUNT(*) FROM pacientes WHERE id NOT IN (SELECT paciente_id FROM consultas WHERE data_hora LIKE '2024-03%')
  small talk keeps the thread:
    Quantas consultas canceladas?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
    Obrigado!: small talk
    e em 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' AND status = 'CANCELADO'
  a question about what is not held keeps the thread:
    Quantas consultas canceladas?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
    Quantos fornecedores temos?: not held
    e em 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' AND status = 'CANCELADO'
  a correction:
    Quantas consultas canceladas em 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' AND status = 'CANCELADO'
    não, eu queria só as realizadas: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' AND status = 'REALIZADA'
  a correction that removes rows:
    Qual o valor total das consultas em 2024?: SELECT SUM(valor) FROM consultas WHERE data_hora LIKE '2024%'
    tira as canceladas: SELECT SUM(valor) FROM consultas WHERE data_hora LIKE '2024%' AND status <> 'CANCELADO'
  a second value is added:
    Quantas consultas canceladas?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
    e com as agendadas também?: model with history (unused_word)
  a pronoun with nothing before it:
    Qual o salário dele?: model (follow_up)
  a clarification completed by a surname:
    Quantas consultas canceladas teve a Mariana?: namesakes
    Teixeira: SELECT COUNT(*) FROM consultas WHERE paciente_id = 3 AND status = 'CANCELADO'
    e em 2024?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 3 AND status = 'CANCELADO' AND data_hora LIKE '2024%'
  a clarification completed by exclusion:
    Quantas consultas teve a Mariana?: namesakes
    não é a Teixeira: SELECT COUNT(*) FROM consultas WHERE paciente_id = 4
  a clarification ignored:
    Quantas consultas teve a Mariana?: namesakes
    Quantos médicos temos?: SELECT COUNT(*) FROM medicos
  a clarification followed by another question about one option:
    Quantas consultas teve a Mariana?: namesakes
    Qual a idade da Mariana Bastos?: SELECT idade FROM pacientes WHERE id = 4
  a corrected year keeps its month:
    Quantas consultas em março de 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024-03%'
    errei, é de 2025: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-03%'
wholesale:
  a new subject forgets the filters:
    Quantos pedidos em 2024?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%'
    Esquece isso. Quantos pedidos cancelados?: SELECT COUNT(*) FROM pedidos WHERE status = 'CANCELADO'
  a correction keeps the row that a pronoun stood for:
    Qual cliente tem mais pedidos cancelados?: SELECT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE status = 'CANCELADO' GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1
    e qual o frete total dele?: SELECT SUM(valor_frete) FROM pedidos WHERE cliente_id = (SELECT cliente_id FROM pedidos WHERE status = 'CANCELADO' GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1)
    não, eu queria só os entregues: SELECT SUM(valor_frete) FROM pedidos WHERE status = 'ENTREGUE' AND cliente_id = (SELECT cliente_id FROM pedidos WHERE status = 'CANCELADO' GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1)
  the date column is kept:
    Quantos pedidos foram entregues em março de 2025?: SELECT COUNT(*) FROM pedidos WHERE data_entrega LIKE '2025-03%'
    e em abril?: SELECT COUNT(*) FROM pedidos WHERE data_entrega LIKE '2025-04%'
  the date column goes with its status:
    Quantos pedidos foram entregues em março de 2025?: SELECT COUNT(*) FROM pedidos WHERE data_entrega LIKE '2025-03%'
    e os cancelados?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2025-03%' AND status = 'CANCELADO'
  a plural pronoun stands for a ranking:
    Quais os 3 produtos mais caros?: SELECT nome FROM produtos ORDER BY preco DESC LIMIT 3
    qual o estoque deles?: SELECT estoque FROM produtos ORDER BY preco DESC LIMIT 3
  a breakdown replaces a breakdown:
    Quantos pedidos por status?: SELECT status, COUNT(*) FROM pedidos GROUP BY 1
    e por vendedor?: SELECT nome, COUNT(*) FROM pedidos p JOIN vendedores v ON v.id = vendedor_id GROUP BY 1
  another column of the same rows:
    Qual o valor total dos pedidos do Mercado Aurora em 2024?: SELECT SUM(valor_total) FROM pedidos WHERE cliente_id = 1 AND data_pedido LIKE '2024%'
    e o frete?: SELECT SUM(valor_frete) FROM pedidos WHERE cliente_id = 1 AND data_pedido LIKE '2024%'
  one order:
    Qual o status do pedido 17?: SELECT status FROM pedidos WHERE id = 17
    e do 18?: SELECT status FROM pedidos WHERE id = 18
    quem é o cliente dele?: SELECT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE p.id = 18
  a value with SQL in it stays text in the memory:
    Qual a cidade da Quitanda?: SELECT cidade FROM clientes WHERE id = 13
    quantos pedidos ela fez?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 13
  a month before the last one asked:
    Quantos pedidos em março de 2025?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2025-03%'
    e um mês antes?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2025-02%'
    deixa só os cancelados: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2025-02%' AND status = 'CANCELADO'
  a ranking grows, and then turns to one:
    Os 2 produtos mais caros: SELECT nome FROM produtos ORDER BY preco DESC LIMIT 2
    aumenta pra quatro: SELECT nome FROM produtos ORDER BY preco DESC LIMIT 4
    e o menor?: SELECT nome FROM produtos ORDER BY preco LIMIT 1
  a question with no noun is about the last rows:
    Quais produtos são da categoria Grãos?: SELECT nome FROM produtos WHERE categoria = 'Grãos'
    qual tem o maior estoque?: SELECT 'Arroz Agulhinha'
  after a question that went unanswered, a sequel to the one before is only offered:
    Qual o frete do pedido 12?: SELECT valor_frete FROM pedidos WHERE id = 12
    Qual a mediana do frete dos pedidos?: model (comparison)
    e o 13?: asks SELECT valor_frete FROM pedidos WHERE id = 13
  a misheard turn keeps the thread:
    Qual o frete total dos pedidos de 2024?: SELECT SUM(valor_frete) FROM pedidos WHERE data_pedido LIKE '2024%'
    e em duzentis e blau?: model with history (unknown_word)
    e só os cancelados?: SELECT SUM(valor_frete) FROM pedidos WHERE data_pedido LIKE '2024%' AND status = 'CANCELADO'
  a new ranking keeps the year, and so does another measure:
    Quantos pedidos em 2024?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%'
    E qual o produto mais vendido?: SELECT r.nome FROM itens_pedido JOIN produtos r ON r.id = produto_id JOIN pedidos p ON p.id = pedido_id WHERE data_pedido LIKE '2024%' GROUP BY 1 ORDER BY SUM(quantidade) DESC LIMIT 1
    e em valor?: SELECT r.nome, SUM(quantidade * preco_unitario) FROM itens_pedido JOIN produtos r ON r.id = produto_id JOIN pedidos p ON p.id = pedido_id WHERE data_pedido LIKE '2024%' GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  another figure of each one keeps the grouping:
    Quantos pedidos por vendedor em 2024?: SELECT v.nome, COUNT(*) FROM pedidos JOIN vendedores v ON v.id = vendedor_id WHERE data_pedido LIKE '2024%' GROUP BY 1
    e o frete de cada um?: SELECT v.nome, SUM(valor_frete) FROM pedidos JOIN vendedores v ON v.id = vendedor_id WHERE data_pedido LIKE '2024%' GROUP BY 1
  a breakdown drops the filter that it splits:
    Quantos pedidos do Mercado Aurora em 2024?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 1 AND data_pedido LIKE '2024%'
    E por ano?: SELECT substr(data_pedido, 1, 4), COUNT(*) FROM pedidos WHERE cliente_id = 1 GROUP BY 1
    E por cliente?: SELECT c.nome, COUNT(*) FROM pedidos JOIN clientes c ON c.id = cliente_id GROUP BY 1
  to take something out is to filter:
    Quantos pedidos em 2024?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%'
    Tira os cancelados: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%' AND status <> 'CANCELADO'
  a fragment that names a parent narrows the total:
    Qual o frete total dos pedidos de 2024?: SELECT SUM(valor_frete) FROM pedidos WHERE data_pedido LIKE '2024%'
    só os clientes do Paraná: clarify
  a bare list of parents may be those of the last rows:
    Quantos pedidos cancelados?: SELECT COUNT(*) FROM pedidos WHERE status = 'CANCELADO'
    Quem são os clientes?: clarify
  a ranking that got no answer may be what the sequel is about:
    Quantos produtos de bebidas?: SELECT COUNT(*) FROM produtos WHERE categoria = 'Bebidas'
    Quais os três mais baratos do fornecedor?: not held
    e de limpeza?: clarify
  the subject of a share is its part:
    Pix representa quantos por cento do valor dos pedidos entregues?: SELECT 100.0 * SUM(valor_total * (forma_pagamento = 'PIX')) / SUM(valor_total) FROM pedidos WHERE status = 'ENTREGUE'
  a bare count after a total keeps its filters:
    Qual o frete total dos pedidos de 2024?: SELECT SUM(valor_frete) FROM pedidos WHERE data_pedido LIKE '2024%'
    são quantos pedidos?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%'
  a breakdown that names its date keeps the filters:
    Quantos pedidos do Mercado Aurora?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 1
    quebra por ano de entrega: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 1 AND data_entrega IS NOT NULL GROUP BY substr(data_entrega, 1, 4)
  those that are a part of the last rows:
    Quantos produtos de Bebidas?: SELECT COUNT(*) FROM produtos WHERE categoria = 'Bebidas'
    me dá o nome dos que têm preço acima de 5: SELECT nome FROM produtos WHERE categoria = 'Bebidas' AND preco > 5
  the other end of a ranking has the same rivals:
    Qual produto de Bebidas tem o maior estoque?: SELECT nome FROM produtos WHERE categoria = 'Bebidas' ORDER BY estoque DESC LIMIT 1
    e o mais barato?: SELECT nome FROM produtos WHERE categoria = 'Bebidas' ORDER BY preco LIMIT 1
  a bare amount is that of the row in hand:
    O pedido 12 é de qual cliente?: SELECT nome FROM clientes WHERE id = (SELECT cliente_id FROM pedidos WHERE id = 12)
    deu quanto de frete?: SELECT valor_frete FROM pedidos WHERE id = 12
erp:
  the metric keeps its condition:
    Qual o faturamento de 2024?: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%'
    e por filial?: SELECT NOM_FIL, SUM(VLR_TOT) FROM NF_CAB JOIN CAD_FIL USING (COD_FIL) WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%' GROUP BY 1
  the metric's condition does not outlive it:
    Qual o faturamento de 2024?: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%'
    e quantas notas canceladas?: SELECT COUNT(*) FROM NF_CAB WHERE SIT_NF = 'C' AND dt_emissao LIKE '2024%'
