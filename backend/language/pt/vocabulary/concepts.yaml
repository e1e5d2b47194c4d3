# Words that mean the same, in questions and in the names of tables, columns and values.
# A leading + marks a verb, which stands for all its forms. English words are in english.yaml.

# What firms keep records of. A question about one that the database lacks is unanswerable.
things:
  # People and organisations
  cliente: freguês, clientela, freguesia, correntista, consumidor, comprador
  fornecedor: credor
  funcionário: empregado, colaborador
  vendedor: representante
  gerente: gestor, supervisor
  motorista: condutor, caminhoneiro
  entregador: motoboy
  aluno: estudante, discente
  professor: docente, instrutor, educador, treinador
  paciente:
  médico:
  dentista: odontologista
  veterinário:
  enfermeiro:
  mecânico:
  técnico:
  atendente: agente, operador, analista, balconista, recepcionista
  profissional:
  advogado:
  engenheiro:
  cooperado:
  consultor:
  corretor:
  garçom:
  hóspede:
  passageiro:
  usuário:
  sócio: associado, membro
  assinante:
  leitor:
  autor: escritor
  proprietário: dono, tutor
  inquilino: locatário
  morador: condômino
  segurado: beneficiário
  doador:
  produtor: agricultor
  candidato:
  dependente:
  servidor:
  estagiário:
  atleta:
  deputado:
  senador:
  vereador:
  responsável:
  concorrente:
  transportadora:
  editora:
  laboratório:
  loja: filial, sede
  departamento: setor
  equipe: time
  # Trade and money
  venda: +vender
  compra: +comprar, +adquirir, aquisição
  pedido: encomenda, +pedir, +encomendar
  ordem: os
  orçamento: cotação, proposta
  produto: artigo
  mercadoria:
  serviço:
  peça:
  estoque: inventário
  depósito: armazém, galpão, almoxarifado
  fatura: cobrança
  parcela: prestação
  mensalidade:
  pagamento: +pagar, pago, +quitar, +liquidar
  recebimento: +receber
  despesa: dispêndio
  custo:
  lucro: lucratividade, rentabilidade, +lucrar
  margem:
  prejuízo: perda
  imposto: tributo, icms
  comissão:
  desconto: abatimento
  juro:
  multa:
  gorjeta:
  frete:
  seguradora:
  seguro:
  pedágio:
  salário: remuneração, ordenado, salarial
  renda:
  bônus: bonificação
  saldo:
  meta:
  contrato:
  assinatura: +assinar
  plano:
  apólice:
  sinistro:
  empréstimo: +emprestar
  aluguel: locação, +alugar
  doação: +doar
  transação:
  devolução: +devolver
  reembolso: estorno, +reembolsar, +estornar
  garantia:
  cupom:
  campanha:
  promoção:
  patrimônio:
  # Operations
  operação:
  remessa:
  viagem:
  rota: trajeto
  voo:
  veículo: carro, automóvel, viatura
  caminhão: carreta
  moto: motocicleta
  frota:
  combustível:
  abastecimento: +abastecer
  manutenção: conserto, reparo
  equipamento: máquina, aparelho
  acidente:
  avaria: defeito
  chamado: ocorrência, ticket
  reclamação: queixa, +reclamar
  avaliação: +avaliar
  satisfação: nps
  agendamento: +agendar
  reserva: +reservar
  hospedagem: estadia, estada, acomodação, +hospedar
  atendimento: +atender
  consulta: +consultar
  visita: +visitar
  projeto:
  tarefa:
  processo:
  evento: festa
  ingresso:
  documento:
  lote:
  safra: colheita, +colher
  imóvel: propriedade
  quarto: suíte, dormitório
  sala:
  vaga: garagem
  estacionamento:
  mesa:
  prato:
  cardápio: menu
  cantina: refeitório
  ingrediente:
  livro:
  filme:
  animal: pet, bicho
  curso:
  disciplina: matéria
  turma: classe
  aula:
  prova:
  bolsa: bolsista
  falta: ausência, +faltar
  atividade:
  treino:
  exame:
  cirurgia:
  internação: +internar
  leito:
  vacina: +vacinar
  medicamento: remédio, fármaco
  diagnóstico: doença
  alergia: alérgico
  convênio:
  tratamento:
  férias:
  treinamento:
  uniforme:
  # What is known about them
  telefone: fone, celular
  whatsapp: zap
  email:
  site:
  instagram:
  endereço: logradouro, rua
  cep:
  bairro:
  cidade: município
  país:
  região:
  cpf:
  cnpj:
  rg:
  senha:
  idade:
  nascimento: +nascer, aniversário
  sexo:
  profissão: ocupação
  escolaridade: instrução
  cargo: função
  especialidade:
  cultura: cultivo
  cor:
  tamanho:
  altura:
  peso: +pesar
  temperatura:
  placa:
  chassi:
  marca: montadora, fabricante
  modelo:
  raça:
  espécie:
  quilometragem: km, odômetro
  validade:
  foto: imagem

# Everything else: events, states and the small words of column names.
others:
  valor:
  preço:
  total:
  unitário:
  líquido:
  bruto:
  mínimo:
  máximo:
  médio:
  faturamento: +faturar, receita
  taxa: tarifa
  limite:
  diária:
  velocidade:
  umidade:
  instalação: +instalar
  solicitação: +solicitar
  quantidade:
  unidade:
  volume:
  item:
  número:
  código: id, identificador, identificação
  nome:
  prenome:
  sobrenome:
  descrição:
  título:
  razão:
  social:
  fantasia:
  observação: comentário, anotação
  parada:
  motivo: causa
  data:
  hora: horário
  dia:
  mês:
  ano:
  prazo:
  domingo:
  trânsito:
  análise:
  sábado:
  duração: +durar
  distância:
  comprimento: comprido, comprida
  largura:
  espessura:
  exemplar: cópia
  espera: +esperar, +aguardar
  infantil: criança
  área: metragem
  capacidade: lotação
  população: habitante
  página:
  ponto: pontuação
  nota:
  estrela:
  percentual: porcentagem
  situação: status
  resultado:
  tipo:
  categoria:
  grupo:
  gênero:
  natureza:
  segmento: ramo
  canal:
  nível:
  prioridade:
  forma: meio, método, modalidade
  turno:
  série:
  titulação: formação
  uf:
  estado:
  continente:
  idioma: língua
  nacionalidade:
  local: localização
  origem: procedência
  destino: +destinar
  carga:
  contato:
  pessoa:
  empresa: companhia
  rastreio: rastreamento
  sequência:
  movimentação: movimento
  lançamento: +lançar
  conta:
  cadastro: +cadastrar, registro, +registrar, criação, +criar, inclusão, adesão, +aderir
  emissão: +emitir
  abertura: aberto, +abrir
  início: +iniciar, +começar, começo
  checkin:
  entrada: +entrar
  saída: +sair, checkout
  fim: final, término, +terminar
  fechamento: +fechar, +encerrar, encerramento, +concluir, conclusão, +finalizar
  cancelamento: +cancelar
  entrega: +entregar, entregue
  coleta: +coletar, retirada, +retirar
  envio: +enviar, +despachar, +expedir, expedição
  chegada: +chegar
  partida: +partir
  previsão: previsto, estimado
  vencimento: +vencer
  matrícula: +matricular, inscrição, +inscrever
  admissão: contratação, +admitir, +contratar
  demissão: desligamento, +demitir, +desligar
  fabricação: +fabricar, produção, +produzir
  publicação: +publicar
  atualização: +atualizar, alteração
  resolução: +resolver, +solucionar, solução
  realização: +realizar
  aprovação: +aprovar
  reprovação: +reprovar, +repetir, +bombar
  rejeição: +rejeitar, +recusar, +negar
  desistência: +desistir, desistente, +abandonar
  transferência: +transferir
  confirmação: +confirmar
  suspensão: +suspender, suspenso
  ativo: vigente
  inativo: desativado
  pendente: pendência, devendo, devedor
  atraso: +atrasar
  disponível: livre
  urgente: urgência
  masculino: homem, menino, macho
  feminino: mulher, menina, fêmea
  jurídica: pj
  manhã: matutino
  tarde: vespertino
  noite: noturno
  etanol: álcool
  cachorro: cão
  gato:
  dinheiro:
  cartão:
  crédito:
  débito:
  eletrônico:
  elétrico:
  automático:
  técnica:
  logística:
  horária:
  referência: competência
  histórico:
  primeiro:
  último:
  tempo:
  atual:
  próximo:
  família:
  edição:
  versão:
  seção:
  condição:
  posição:
  sessão:

# A word on the left may stand for those on the right, when the database has nothing closer.
stands_for:
  venda: pedido, fatura
  pedido: venda, ordem
  compra: venda, pedido, fatura
  ordem: pedido
  atendimento: consulta, ordem, chamado, agendamento
  hospedagem: reserva
  reserva: hospedagem, aluguel, agendamento
  seguro: apólice
  parcela: pagamento, mensalidade
  aluguel: contrato
  carga: operação, remessa, viagem
  item: produto
  exemplar: quantidade
  peça: quantidade, produto
  produto: item, mercadoria
  mercadoria: produto
  medicamento: produto
  unidade: quantidade, loja
  cliente: hóspede, paciente, assinante, segurado, sócio
  proprietário: cliente
  hóspede: cliente
  usuário: leitor, cliente, sócio
  equipe: funcionário
  aluno: sócio
  sócio: aluno, cliente, assinante
  checkin: entrada, início
  saída: demissão, afastamento, fim
  demissão: afastamento
  treino: checkin
  matrícula: cadastro, início
  estado: uf
  uf: estado
  origem: coleta, partida, saída
  categoria: tipo, grupo, gênero
  tipo: categoria, natureza, espécie
  gênero: categoria, sexo
  estilo: gênero, categoria
  seção: categoria, departamento
  linha: categoria
  família: categoria, grupo
  formato: tipo
  razão: motivo
  chamado: atendimento, ordem, solicitação
  solicitação: chamado, pedido
  consulta: atendimento, agendamento
  agendamento: consulta, reserva, atendimento
  paciente: cliente
  assinante: cliente
  segurado: cliente
  inquilino: cliente
  assinatura: contrato
  contrato: assinatura
  transação: movimentação, lançamento
  movimentação: transação, lançamento
  lançamento: movimentação, transação
  loja: unidade, agência
  país: nacionalidade
  nacionalidade: país
  onde: endereço, cidade, local
  departamento: segmento
  email: contato
  área: departamento, especialidade
  situação: resultado
  etapa: situação
  fase: situação
  teor: percentual
  valor: preço, total
  preço: valor
  número: código
  código: número
  nota: avaliação, ponto, fatura
  forma: tipo
  avaliação: nota, satisfação, estrela
  estrela: nota, avaliação
  satisfação: avaliação
  contato: telefone, email
  whatsapp: telefone
  prazo: previsão, vencimento
  início: abertura, entrada
  entrada: abertura, admissão, início, cadastro, checkin
  abertura: início, cadastro
  cadastro: abertura, matrícula
  fechamento: fim, resolução
  resolução: fechamento
  recebimento: pagamento
  ano: fabricação
  chegada: entrega, recebimento
  mensalidade: preço, fatura
  fatura: mensalidade, parcela

# A table with a column for each word on the right holds what is on the left, unless its name says otherwise.
known_by_columns:
  conta, boleto, título, duplicata: vencimento, valor
  funcionário: admissão, salário
  viagem, entrega, carga: motorista, frete
  produto: preço, estoque

# What is on the left can be worked out from those on the right.
derived_from:
  lucro: custo
  margem: custo
  idade: nascimento

# The same as stands_for, for stored values.
stands_for_values:
  inadimplente: atraso, vencimento
  atraso: vencimento, inadimplente
  pendente: abertura
  abertura: pendente
  empresa: jurídica
  fechamento: resolução, realização
  resolução: fechamento

# Words that name a figure without naming its column. `amount` is a table's main sum of money.
# With `after`, they do so only after one of those words.
figures:
  - {words: "faturamento, +faturar, +render, +arrecadar, +movimentar, arrecadação", of: amount, aggregate: sum}
  - {words: "dinheiro, grana", after: "mais, menos", of: amount, aggregate: sum}
  - {words: "receita", of: amount, aggregate: sum, income: true}
  - {words: "+gastar, gasto, +desembolsar, deixou, deixaram", of: amount, aggregate: sum, spending: true}
  - {words: "ticket", of: amount, aggregate: avg}
  - {words: "folha", of: salário, aggregate: sum}
  - {words: "+ganhar, +receber", of: "salário, renda"}
  - {words: "+custar, +cobrar, +valer", of: "preço, amount"}
  - {words: "cabe, cabem, comporta, comportam", of: capacidade}
  - {words: "sobrou, sobraram, resta, restam, restou, restaram", of: estoque}
  - {words: "valor", of: amount}
  - {words: "média", of: "nota, avaliação", aggregate: avg}

# Words of trade. Where no table goes by them, they stand for whatever the firm charges for.
trade: venda, +vender, +comprar, +sair

# Words that only tie things together. They are accounted for when the plan touches what they concern,
# and they settle which column a nearby value belongs to.
links:
  "+morar, +residir, +viver, +situar": cidade, bairro, uf, estado, endereço, país, região
  "+estudar, +cursar, +frequentar": aluno, curso, disciplina, turma
  "lecionar, +lecionar, +ensinar, +ministrar": professor
  "+trabalhar, +atuar": produto, funcionário, departamento, loja, cargo, ativo, especialidade, turno
  "+escrever, escrito": autor
  "+dirigir, +conduzir": motorista
  "+fornecer": fornecedor
  "+fabricar, +produzir": fornecedor, laboratório, marca
  "+cuidar, responsável": equipe, funcionário, vendedor, técnico, atendente, médico, mecânico, corretor, gerente
  "+atender": médico, dentista, veterinário, atendente, técnico, mecânico, profissional
  "+vender": vendedor, consultor, corretor, atendente, funcionário
  "+comprar, conquistamos, captamos, ganhamos, atendemos": cliente
  "atende, atendem": equipe
  "trabalhamos": fornecedor, marca
  "+transportar, +carregar": operação, remessa, viagem, carga
  "+sair, sai, saiu, saem, saindo, +consumir": item
  "novo": cadastro, matrícula, admissão
  "para, +entregar, entregue, +chegar, +enviar, vai, vão, indo, rumo": destino
  "+chegar, +entrar, veio, vieram": canal
  "+sair, saiu, +partir, vindo, vieram, veio": origem, coleta
  "+pagar, pago": forma, pagamento, money
  "+gastar, gasto, +faturar, faturamento, +custar, +cobrar, +render, +entrar, +receber, pendente, dinheiro, valor": money
  "grana, trouxe, trouxeram, trazem": money
  "+rodar, +percorrer": quilometragem, distância
  "+consumir, +queimar, +abastecer": combustível, consumo, litro, abastecimento
  "+ocupar, +exercer": cargo, profissão, quarto, leito, vaga
  "+assinar, +aderir": plano, contrato, assinatura
  "+receber": pagamento, evento
  "+emitir, +chegar, fechamos": evento
  "+entrar, iniciado, participou, participaram, +atender, +assistir, +frequentar": evento
  "+acompanhar, +orientar, +coordenar, +supervisionar, +gerenciar": professor, gerente, responsável, funcionário, coordenador
  "folha, +ganhar": salário

# In a column's name the word on the left only carries the next one: a "nome da cidade" is a "cidade".
carriers:
  descrição: marca, modelo, especialidade, cidade, bairro, categoria, cargo, cor, situação, tipo, grupo, endereço
  código: cep
  unidade: estoque
  nome: sobrenome, cidade, bairro, marca, modelo, categoria, cargo, país, região, departamento
  número: telefone, placa, cpf, cnpj, cep, chassi
  valor: preço, salário, custo, saldo
  quantidade: estoque

# Words for a value, which tell what a question needs even when no such value is stored.
instances:
  cor: vermelho, azul, verde, amarelo, preto, branco, cinza, prata, marrom, rosa, roxo

# Groups of concepts that tell what a column or table is for.
kinds:
  money: >-
    valor, preço, custo, salário, frete, seguro, desconto, comissão, faturamento, despesa, saldo, lucro, multa,
    juro, imposto, gorjeta, pedágio, bônus, aluguel, mensalidade, diária, renda, orçamento, taxa, limite, subtotal
  not_the_amount: >-
    preço, unitário, custo, salário, desconto, comissão, saldo, multa, juro, imposto, gorjeta, limite, taxa,
    diária, renda, mínimo, máximo, bônus, meta
  not_additive: >-
    preço, unitário, idade, nota, avaliação, satisfação, percentual, taxa, médio, mínimo, máximo, altura,
    temperatura, limite, diária, quilometragem, nível, prioridade, margem, prazo, ano, mês, série
  identifier: código, número, sequência, cep, cpf, cnpj, telefone, matrícula, rg
  contact: email, site, senha, placa, chassi, foto
  name: nome, razão, título, descrição, fantasia
  generic: sigla, unidade, valor, data, nome, código, número, quantidade, descrição, tipo, total, flag, hora, percentual, realização, atual, final
  beginning: emissão, assinatura, cadastro, abertura, criação, venda, pedido, compra, matrícula, admissão, lançamento
  joining: cadastro, admissão, matrícula
  place: cidade, bairro, uf, estado, região, país
  scheduled: vencimento, previsão, agendamento, validade, prazo
  not_when: nascimento, atualização, validade
  anyone: quem, alguém, pessoa, pessoas, pessoal
  personal: cpf, nascimento, salário, admissão, cargo, sexo
  monetary: venda, compra, pagamento, recebimento, mensalidade, despesa, fatura, parcela, doação, faturamento, multa
  outgoing: despesa, gasto, custo, pagar, pendente, fornecedor, abastecimento, sinistro, manutenção, folha
  people: >-
    cliente, fornecedor, funcionário, vendedor, gerente, motorista, entregador, aluno, professor, paciente,
    médico, dentista, veterinário, enfermeiro, mecânico, técnico, atendente, profissional, advogado, corretor,
    garçom, hóspede, passageiro, usuário, sócio, assinante, leitor, autor, proprietário, inquilino, morador,
    segurado, doador, produtor, candidato, pessoa, engenheiro, cooperado, consultor, responsável,
    laboratório, servidor, estagiário, atleta, deputado, senador, vereador, artista, compositor, ator, cantor, jogador,
    piloto, parceiro, prestador, participante, voluntário, investidor, revendedor
